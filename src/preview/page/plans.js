// Puts a level's plan in an element.

import { fill, html } from "page/dom.js";
import { counted } from "page/metrics.js";
import { arrangePanels } from "page/panels.js";
import { planText } from "page/source.js";

/** Past this a thumbnail is a blur, and slow to draw. */
const MOST_THUMBNAIL_ROOMS = 2000;
/** Milliseconds for which another level's plan may stay, so that stepping through levels doesn't blink. */
const GRACE = 300;

/** @type {WeakMap<Element, { id: string, request: AbortController }>} */
const wanted = new WeakMap();
/** @type {WeakMap<Element, Level>} */
const drawn = new WeakMap();

/** @param {string} text */
export function drawing(text) {
  const plan = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  // The page has the name and the metrics beside the plan.
  plan.querySelector(".metrics")?.remove();
  plan.querySelector("title")?.remove();
  plan.setAttribute("aria-hidden", "true");
  return plan;
}

/**
 * @param {Element} holder
 * @param {Level} level
 */
export const hasPlan = (holder, level) => drawn.get(holder)?.id === level.id;

/**
 * An earlier form of the same level stays in `holder` until the new one has come.
 * @param {Element} holder
 * @param {Level} level
 * @param {() => number} aspect the width over the height of the space that it has
 */
export async function showPlan(holder, level, aspect) {
  if (wanted.get(holder)?.id === level.id) return;
  dropPlan(holder);
  if (hasPlan(holder, level)) return;
  const request = new AbortController();
  wanted.set(holder, { id: level.id, request });
  setTimeout(() => {
    if (!request.signal.aborted && drawn.get(holder)?.key !== level.key) showInstead(holder, []);
  }, GRACE);
  // A level that has just been replaced, or a server that has ended. The next update asks again.
  const text = await planText(level, request.signal).catch(() => undefined);
  if (request.signal.aborted) return;
  request.abort();
  wanted.delete(holder);
  if (text) {
    const plan = drawing(text);
    arrangePanels(plan, aspect());
    fill(holder, [plan]);
    drawn.set(holder, level);
  } else if (drawn.get(holder)?.key !== level.key) showInstead(holder, []);
}

/**
 * @param {Element} holder
 * @param {Node[]} nodes
 */
function showInstead(holder, nodes) {
  drawn.delete(holder);
  fill(holder, nodes);
}

/**
 * @param {Element} holder a square
 * @param {Level} level
 */
export function showThumbnail(holder, level) {
  if (level.metrics.rooms <= MOST_THUMBNAIL_ROOMS) return showPlan(holder, level, () => 1);
  dropPlan(holder);
  showInstead(holder, [html("p", {}, [`${counted(level.metrics.rooms, "room")}: open the level to see its plan`])]);
}

/**
 * Gives up on a plan that is still on its way.
 * @param {Element} holder
 */
export function dropPlan(holder) {
  wanted.get(holder)?.request.abort();
  wanted.delete(holder);
}
