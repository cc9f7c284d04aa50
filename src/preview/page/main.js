// Draws the page from the levels and the route, whenever either changes.

import { drawCards } from "page/cards.js";
import { drawCurves } from "page/curves.js";
import { fill, find, findAs, html, refill } from "page/dom.js";
import { legendLists, legendOf } from "page/legend.js";
import { drawLevel } from "page/level.js";
import { counted, METRICS, number } from "page/metrics.js";
import { drawProblems } from "page/problems.js";
import { filtered, noMatch, sorted } from "page/query.js";
import { drawSegments, go, route } from "page/route.js";
import { follow, IS_LIVE } from "page/source.js";
import { drawSpecs } from "page/specs.js";
import { drawTable } from "page/table.js";

const VIEWS = { "": "Plans", table: "Table", curves: "Curves" };

const [filter, sort] = [findAs("#filter", HTMLInputElement), findAs("#sort", HTMLSelectElement)];

/** @type {Shelf} */
let shelf = { specs: [], problems: [], busy: true, offline: false };
let lastListing = "";

function draw() {
  const now = route();
  const view = Object.hasOwn(VIEWS, now.view) ? now.view : "";
  const all = shelf.specs.flatMap((spec) => spec.levels);
  const spec = shelf.specs.find(({ path }) => path === now.spec);
  const matching = filtered(spec?.levels ?? all, now.filter);
  const shown = sorted(matching, now.sort);
  const level = all.find(({ key }) => key === now.level);

  drawHeader(now, view, shown, all);
  drawSpecs(shelf.specs, spec?.path ?? "");
  const legend = legendOf(matching);
  refill(find("#legend"), legend, () => legendLists(legend));
  drawLevel(level, shown, now);
  // Plans that are covered aren't fetched, so the open level is first in line at each change.
  if (!level) drawListing(now, view, matching, shown);
  drawProblems(shelf.problems, IS_LIVE && shelf.specs.some(({ failed, levels }) => failed && levels.length > 0));
  document.title = `${level ? level.name : counted(all.length, "level")} · Undercroft`;
}

/**
 * @param {Route} now
 * @param {string} view
 * @param {Level[]} shown
 * @param {Level[]} all
 */
function drawHeader(now, view, shown, all) {
  drawSegments(find("#views"), "view", VIEWS, view);
  if (document.activeElement !== filter) filter.value = now.filter;
  sort.value = now.sort;
  sort.selectedIndex = Math.max(sort.selectedIndex, 0);
  sort.hidden = view !== "";
  const part = shown.length < all.length ? `${number(shown.length)} of ` : "";
  find("#count").textContent = part + counted(all.length, "level");
  const state = shelf.offline ? "Disconnected" : shelf.busy ? "Building" : "Live";
  for (const badge of document.querySelectorAll("p.link")) {
    badge.toggleAttribute("hidden", !IS_LIVE);
    badge.setAttribute("data-state", state);
    badge.setAttribute("title", shelf.offline ? "Start `undercroft preview` again" : "Save a spec to see it change");
    badge.textContent = state;
  }
}

/**
 * @param {Route} now
 * @param {string} view
 * @param {Level[]} matching in the order of their specs
 * @param {Level[]} shown
 */
function drawListing(now, view, matching, shown) {
  const listing = JSON.stringify([view, now.spec, now.filter, now.sort]);
  if (listing !== lastListing) find("#main").scrollTop = 0;
  lastListing = listing;
  for (const name of Object.keys(VIEWS)) find(`#${name || "plans"}`).hidden = name !== view || shown.length === 0;
  drawCards(view === "" ? shown : [], now);
  drawTable(view === "table" ? shown : [], now);
  drawCurves(view === "curves" ? matching : []);
  const empty = find("#empty");
  empty.hidden = shown.length > 0;
  empty.textContent = now.filter ? noMatch(now.filter) : shelf.busy ? "Building…" : "No level to show.";
}

fill(sort, [
  html("option", { value: "" }, ["In spec order"]),
  ...METRICS.flatMap(({ key, label }) => [
    html("option", { value: `-${key}` }, [`${label} ↓`]),
    html("option", { value: key }, [`${label} ↑`]),
  ]),
]);
sort.addEventListener("change", () => go({ sort: sort.value }, "replace"));
filter.addEventListener("input", () => go({ filter: filter.value }, "replace"));
const wide = matchMedia("(width > 760px)");
const foldLegend = () => find("#key").toggleAttribute("open", wide.matches);
wide.addEventListener("change", foldLegend);
foldLegend();
addEventListener("hashchange", draw);
follow((news) => {
  shelf = news;
  draw();
});
