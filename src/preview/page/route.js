// What the page is showing, kept in its address: a link, a reload and the back button all return to it.

import { html, refill } from "page/dom.js";

/** @type {Route} */
const DEFAULTS = { view: "", spec: "", filter: "", sort: "", level: "", mode: "", wing: "", draw: "", room: "" };

/** @returns {Route} */
export function route() {
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/** @param {Partial<Route>} changes */
function address(changes) {
  return `#${new URLSearchParams(Object.entries({ ...route(), ...changes }).filter(([, value]) => value))}`;
}

/**
 * @param {Partial<Route>} changes
 * @param {"push" | "replace"} step whether the back button is to undo it
 */
export function go(changes, step = "push") {
  if (step === "push") location.assign(address(changes));
  else location.replace(address(changes));
}

/** @type {WeakMap<EventTarget, Partial<Route>>} */
const targets = new WeakMap();

/**
 * @param {HTMLAnchorElement} anchor
 * @param {Partial<Route> | undefined} changes
 */
export function aim(anchor, changes) {
  if (changes) {
    targets.set(anchor, changes);
    anchor.href = address(changes);
  } else anchor.removeAttribute("href");
  return anchor;
}

// The rest of the route may have changed since a link was made.
for (const type of ["pointerdown", "click"]) {
  addEventListener(type, ({ target }) => {
    const anchor = target instanceof Element ? target.closest("a[href]") : null;
    if (anchor instanceof HTMLAnchorElement && targets.has(anchor)) aim(anchor, targets.get(anchor));
  });
}

/**
 * @param {Partial<Route>} changes
 * @param {import("page/dom.js").Attributes} attributes
 * @param {import("page/dom.js").Child[]} children
 */
export const link = (changes, attributes, children) => aim(html("a", attributes, children), changes);

/**
 * A row of links that each give `key` a value.
 * @param {HTMLElement} nav
 * @param {keyof Route} key
 * @param {Record<string, string>} labels by value
 * @param {string} current
 */
export function drawSegments(nav, key, labels, current) {
  refill(nav, labels, () => Object.entries(labels).map(([value, label]) => link({ [key]: value }, {}, [label])));
  for (const [index, value] of Object.keys(labels).entries()) {
    nav.children[index].ariaCurrent = String(value === current);
  }
}
