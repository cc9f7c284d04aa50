// Making and finding elements. Text goes in only as text nodes, so nothing that a user wrote is read as markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  element.replaceChildren(fragment);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, children = []) => filled(document.createElement(tag), attributes, children);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, children = []) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} kind
 */
export function findAs(selector, kind) {
  const element = document.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} selector */
export const find = (selector) => findAs(selector, HTMLElement);

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills `element` only if `data` has changed, so that a live update takes no focus, click or selection away.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} children
 */
export function refill(element, data, children) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(element) !== text) fill(element, children());
  drawnFrom.set(element, text);
}

/**
 * Text that loses its start when it doesn't fit, as a level's name and seed end in its number.
 * @param {string} text
 */
export const keepingEnd = (text) => html("span", { class: "keep-end" }, [html("bdi", { dir: "ltr" }, [text])]);

/**
 * A section of names and values, unless there are none.
 * @param {string} title
 * @param {[string, string][]} rows
 */
export function list(title, rows) {
  const items = rows.map(([name, value]) => html("div", {}, [html("dt", {}, [name]), html("dd", {}, [value])]));
  return rows.length > 0 && html("section", {}, [html("h3", {}, [title]), html("dl", {}, items)]);
}
