// The open level: its name, its facts, and the way to the next one.

import { find, findAs, html, keepingEnd, list, refill } from "page/dom.js";
import { howToKeep, keepLines } from "page/keep.js";
import { legendLists, legendOf } from "page/legend.js";
import { METRICS, measured, number } from "page/metrics.js";
import { aim, drawSegments } from "page/route.js";
import { IS_LIVE } from "page/source.js";
import { drawStage } from "page/stage.js";
import { drawWing, markWing, NO_WING, stepDraw } from "page/wing.js";
import { movePlan } from "page/zoom.js";

const MODES = { "": "Plan", orbit: "Orbit", walk: "Walk" };

const section = find("#level");
const [close, previous, next] = ["#close", "#previous", "#next"].map((id) => findAs(id, HTMLAnchorElement));
aim(close, { level: "", ...NO_WING });

/** @type {Element | null} */
let opener = null;
let mode = "";
/** Draws the open level again, once something that it asked for has come. */
let again = () => {};

addEventListener("keydown", (event) => {
  if (section.hidden || event.metaKey || (event.ctrlKey || event.altKey) !== (event.ctrlKey && event.altKey)) return;
  if (event.target instanceof HTMLInputElement && event.target.type === "search") return;
  if (movePlan(event.key) || stepDraw(event.key)) return event.preventDefault();
  const arrows =
    mode === "walk" || event.target instanceof HTMLSelectElement ? {} : { ArrowLeft: previous, ArrowRight: next };
  /** @type {Record<string, HTMLElement | undefined>} */
  const keys = { Escape: close, "[": previous, "]": next, ...arrows };
  keys[event.key]?.click();
});

/**
 * @param {Level} level
 * @param {Keep | null} keep
 */
function facts(level, keep) {
  const { spec, seed, extras } = level;
  return [
    keep &&
      html("section", {}, [html("h3", {}, ["Keep this seed"]), keepLines(keep), html("p", {}, [howToKeep(keep)])]),
    list("Level", [
      ["Spec", spec],
      ["Seed", seed],
    ]),
    list(
      "Metrics",
      METRICS.map((metric) => [metric.label, measured(level, metric)]),
    ),
    list(
      "Extras",
      Object.entries(extras).map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
    ),
    html("section", {}, [html("h3", {}, ["Legend"]), ...legendLists(legendOf([level]))]),
    !IS_LIVE && html("p", {}, ["To orbit or walk it in 3D, run ", html("code", {}, ["undercroft preview"]), "."]),
  ];
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  if (section.hidden !== isOpen) return;
  if (isOpen) opener = document.activeElement;
  section.hidden = !isOpen;
  find("#overview").inert = isOpen;
  const focus = isOpen ? section : opener;
  if (focus instanceof HTMLElement) focus.focus({ preventScroll: true });
}

/**
 * @param {Level | undefined} level
 * @param {Level[]} shown the levels to step through
 * @param {Route} route
 * @param {import("page/stage.js").Notices} notices
 */
export function drawLevel(level, shown, route, notices) {
  mode = IS_LIVE && Object.hasOwn(MODES, route.mode) ? route.mode : "";
  setOpen(level !== undefined);
  again = () => drawLevel(level, shown, route, notices);
  const drawn = level && IS_LIVE ? drawWing(level, route, () => again()) : level;
  drawStage(drawn, mode, notices).then(markWing);
  if (!level || !drawn) return;
  const index = shown.indexOf(level);
  aim(previous, shown[index - 1] && { level: shown[index - 1].key, ...NO_WING });
  aim(next, shown[index + 1] && { level: shown[index + 1].key, ...NO_WING });
  refill(find("#name"), level.name, () => [keepingEnd(level.name)]);
  find("#place").textContent = index < 0 ? "" : `${number(index + 1)} of ${number(shown.length)}`;
  if (IS_LIVE) drawSegments(find("#modes"), "mode", MODES, mode);
  refill(find("#about"), [drawn, level.keep], () => facts(drawn, level.keep));
}
