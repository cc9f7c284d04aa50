// Puts a level's plan in an element.

import { fill, html } from "page/dom.js";
import { counted } from "page/metrics.js";
import { planText } from "page/source.js";

/** Past this a thumbnail is a blur, and slow to draw. */
const MOST_THUMBNAIL_ROOMS = 2000;

/** @type {WeakMap<Element, { id: string, request: AbortController }>} */
const wanted = new WeakMap();

/** @param {string} text */
function drawing(text) {
  const plan = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  // The page has the name and the metrics beside the plan, so the caption and its strip go.
  const caption = plan.querySelector(".metrics");
  const [x, y, width, height] = (plan.getAttribute("viewBox") ?? "").split(" ").map(Number);
  plan.setAttribute("viewBox", `${x} ${y} ${width} ${height - 2 * Number(caption?.getAttribute("font-size") ?? 0)}`);
  caption?.remove();
  plan.querySelector("title")?.remove();
  plan.setAttribute("aria-hidden", "true");
  return plan;
}

/**
 * The plan that `holder` has stays until the new one has come.
 * @param {Element} holder
 * @param {Level} level
 */
export async function showPlan(holder, level) {
  if (wanted.get(holder)?.id === level.id) return;
  dropPlan(holder);
  const request = new AbortController();
  wanted.set(holder, { id: level.id, request });
  // A level that has just been replaced, or a server that has ended. The next update asks again.
  const text = await planText(level, request.signal).catch(() => undefined);
  if (request.signal.aborted) return;
  if (text) fill(holder, [drawing(text)]);
  else wanted.delete(holder);
}

/**
 * @param {Element} holder
 * @param {Level} level
 */
export function showThumbnail(holder, level) {
  if (level.metrics.rooms <= MOST_THUMBNAIL_ROOMS) return showPlan(holder, level);
  dropPlan(holder);
  fill(holder, [html("p", {}, [`${counted(level.metrics.rooms, "room")}: open the level to see its plan`])]);
}

/**
 * Gives up on a plan that is still on its way.
 * @param {Element} holder
 */
export function dropPlan(holder) {
  wanted.get(holder)?.request.abort();
  wanted.delete(holder);
}
