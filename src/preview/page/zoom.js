// Pans and zooms the open level's plan.

import { find } from "page/dom.js";

const MOST = 400;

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
  const change = Math.min(Math.max(scale * factor, 1), MOST) / scale;
  [x, y, scale] = [stillX + (x - stillX) * change, stillY + (y - stillY) * change, scale * change];
  place();
}

export const fitPlan = () => zoom(0);

sheet.addEventListener("wheel", (event) => {
  event.preventDefault();
  const box = sheet.getBoundingClientRect();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  zoom(Math.exp(-pixels / 400), [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2]);
});
sheet.addEventListener("pointerdown", (event) => sheet.setPointerCapture(event.pointerId));
sheet.addEventListener("pointermove", (event) => {
  if (!sheet.hasPointerCapture(event.pointerId)) return;
  [x, y] = [x + event.movementX, y + event.movementY];
  place();
});
find("#zoom-in").addEventListener("click", () => zoom(1.6));
find("#zoom-out").addEventListener("click", () => zoom(1 / 1.6));
find("#zoom-fit").addEventListener("click", fitPlan);
