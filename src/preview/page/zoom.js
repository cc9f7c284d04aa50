// Pans and zooms the open level's plan.

import { find } from "page/dom.js";
import { arrangePanels } from "page/panels.js";

const [MOST, STEP] = [400, 1.6];
/** Pixels by which a key moves the plan. @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };
/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 };

const [sheet, plan] = [find("#sheet"), find("#plan")];
/** The plan's middle, in pixels from the sheet's, and its scale. */
let [x, y, scale] = [0, 0, 1];

function place() {
  const limit = (/** @type {number} */ value, /** @type {number} */ side) =>
    Math.min(Math.max(value, (side * (1 - scale)) / 2), (side * (scale - 1)) / 2);
  [x, y] = [limit(x, sheet.clientWidth), limit(y, sheet.clientHeight)];
  plan.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * @param {number} factor
 * @param {number[]} still the point that stays where it is, from the sheet's middle
 */
function zoom(factor, [stillX, stillY] = [0, 0]) {
  // Steps in and out again may leave a hair over 1.
  const next = scale * factor < 1.001 ? 1 : Math.min(scale * factor, MOST);
  const change = next / scale;
  [x, y, scale] = [stillX + (x - stillX) * change, stillY + (y - stillY) * change, next];
  place();
}

export const fitPlan = () => zoom(0);

/** The width over the height of the space that the plan has. */
export function planAspect() {
  const { paddingLeft, paddingTop } = getComputedStyle(plan);
  const [left, top] = [paddingLeft, paddingTop].map(Number.parseFloat);
  return (plan.clientWidth - 2 * left) / (plan.clientHeight - 2 * top);
}

/**
 * Whether the key was one for the plan. While all of it is in view, the arrows are free to step through the levels.
 * @param {string} key
 */
export function movePlan(key) {
  const [factor, shift] = [ZOOM_KEYS[key], ARROWS[key]];
  if (sheet.hidden) return false;
  if (factor !== undefined) zoom(factor);
  else if (shift && scale > 1) pan(shift);
  else return false;
  return true;
}

/** @param {number[]} pixels */
function pan([right, down]) {
  [x, y] = [x + right, y + down];
  place();
}

/** @param {MouseEvent} event */
function fromMiddle({ clientX, clientY }) {
  const box = sheet.getBoundingClientRect();
  return [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
}

/** @type {Map<number, number[]>} The mouse or the fingers that are down, and where. */
const pointers = new Map();

/** The point between the pointers, and how far apart they are. */
function grip() {
  const [a, b = a] = pointers.values();
  return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
}

sheet.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  zoom(Math.exp(-pixels / 400), fromMiddle(event));
});
sheet.addEventListener("pointerdown", (event) => {
  sheet.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, fromMiddle(event));
});
sheet.addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) return;
  const before = grip();
  pointers.set(event.pointerId, fromMiddle(event));
  const after = grip();
  if (before.spread > 0) zoom(after.spread / before.spread, before.middle);
  pan(after.middle.map((pixels, axis) => pixels - before.middle[axis]));
});
sheet.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
new ResizeObserver(() => {
  if (sheet.clientWidth === 0) return;
  if (plan.firstElementChild) arrangePanels(plan.firstElementChild, planAspect());
  place();
}).observe(sheet);
find("#zoom-in").addEventListener("click", () => zoom(STEP));
find("#zoom-out").addEventListener("click", () => zoom(1 / STEP));
find("#zoom-fit").addEventListener("click", fitPlan);
