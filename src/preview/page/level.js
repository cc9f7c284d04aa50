// The open level: its name, its facts, and the way to the next one.

import { find, findAs, html, keepingEnd, refill } from "page/dom.js";
import { howToKeep, keepLines } from "page/keep.js";
import { legendLists, legendOf } from "page/legend.js";
import { METRICS, measured, number } from "page/metrics.js";
import { aim, drawSegments } from "page/route.js";
import { IS_LIVE } from "page/source.js";
import { drawStage } from "page/stage.js";
import { movePlan } from "page/zoom.js";

const MODES = { "": "Plan", orbit: "Orbit", walk: "Walk" };

const section = find("#level");
const [close, previous, next] = ["#close", "#previous", "#next"].map((id) => findAs(id, HTMLAnchorElement));
aim(close, { level: "" });

/** @type {Element | null} */
let opener = null;
let mode = "";

addEventListener("keydown", (event) => {
  if (section.hidden || event.metaKey || (event.ctrlKey || event.altKey) !== (event.ctrlKey && event.altKey)) return;
  if (movePlan(event.key)) return event.preventDefault();
  const arrows =
    mode === "walk" || event.target instanceof HTMLSelectElement ? {} : { ArrowLeft: previous, ArrowRight: next };
  /** @type {Record<string, HTMLElement | undefined>} */
  const keys = { Escape: close, "[": previous, "]": next, ...arrows };
  keys[event.key]?.click();
});

/**
 * @param {string} title
 * @param {[string, string][]} rows
 */
function list(title, rows) {
  const items = rows.map(([name, value]) => html("div", {}, [html("dt", {}, [name]), html("dd", {}, [value])]));
  return rows.length > 0 && html("section", {}, [html("h3", {}, [title]), html("dl", {}, items)]);
}

/** @param {Level} level */
function facts(level) {
  const { keep, spec, seed, extras } = level;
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
  drawStage(level, mode, notices);
  if (!level) return;
  const index = shown.indexOf(level);
  aim(previous, shown[index - 1] && { level: shown[index - 1].key });
  aim(next, shown[index + 1] && { level: shown[index + 1].key });
  refill(find("#name"), level.name, () => [keepingEnd(level.name)]);
  find("#place").textContent = index < 0 ? "" : `${number(index + 1)} of ${number(shown.length)}`;
  if (IS_LIVE) drawSegments(find("#modes"), "mode", MODES, mode);
  refill(find("#facts"), level, () => facts(level));
}
