// Draws the page from the levels and the route, whenever either changes.

import { drawCards } from "page/cards.js";
import { drawCurves } from "page/curves.js";
import { fill, find, findAs, html, refill } from "page/dom.js";
import { readFilter } from "page/filter.js";
import { legendLists, legendOf } from "page/legend.js";
import { drawLevel } from "page/level.js";
import { linked } from "page/links.js";
import { counted, METRICS, number } from "page/metrics.js";
import { drawProblems } from "page/problems.js";
import { drawSegments, go, link, route } from "page/route.js";
import { sorted } from "page/sort.js";
import { follow, IS_LIVE, SERVER_TROUBLE } from "page/source.js";
import { drawSpecs } from "page/specs.js";
import { drawTable } from "page/table.js";

const VIEWS = { "": "Plans", table: "Table", curves: "Curves" };

const [filter, sort] = [findAs("#filter", HTMLInputElement), findAs("#sort", HTMLSelectElement)];

/** @type {Shelf} */
let shelf = { specs: [], problems: [], busy: true, server: "answering" };
let lastListing = "";

function draw() {
  const now = route();
  const view = Object.hasOwn(VIEWS, now.view) ? now.view : "";
  const all = shelf.specs.flatMap((spec) => spec.levels);
  const spec = shelf.specs.find(({ path }) => path === now.spec);
  const { holds, fault } = readFilter(now.filter, all);
  const matching = (spec?.levels ?? all).filter(holds);
  const shown = sorted(matching, now.sort);
  const { level, doubt } = linked(now.level, all);

  drawHeader(now, view, shown, all);
  drawSpecs(shelf.specs, spec?.path ?? "");
  const legend = legendOf(matching);
  refill(find("#legend"), legend, () => legendLists(legend));
  // First, as they take space from the views.
  drawProblems(shelf.problems, IS_LIVE && shelf.specs.some(showsFailedLevels));
  drawNotes(now, all, level ? "" : doubt, shown.length > 0 ? fault : "");
  drawLevel(level, shown, now, { trouble: SERVER_TROUBLE[shelf.server], doubt });
  // Plans that are covered aren't fetched, so the open level is first in line at each change.
  if (!level) drawListing(now, view, matching, shown, fault);
  document.title = `${level ? level.name : counted(all.length, "level")} · Undercroft`;
}

/** @param {Spec} spec */
const showsFailedLevels = ({ failed, levels }) => failed && levels.some((level) => !level.keep);

/**
 * Lines above the levels, for what the page would otherwise pass over in silence.
 * @param {Route} now
 * @param {Level[]} all
 * @param {string} missingLevel
 * @param {string} filterFault
 */
function drawNotes(now, all, missingLevel, filterFault) {
  const isSpecMissing = now.spec !== "" && !shelf.specs.some(({ path }) => path === now.spec);
  const seedFlag = all.find(({ keep }) => keep?.without)?.keep?.without;
  /** @type {{ text: string | false | null | undefined, dismissal?: Partial<Route> }[]} */
  const notes = [
    { text: SERVER_TROUBLE[shelf.server] },
    // While it is busy, they may be yet to come.
    { text: !shelf.busy && missingLevel, dismissal: { level: "" } },
    {
      text: !shelf.busy && isSpecMissing && `The spec “${now.spec}” isn't here: it has been renamed or removed.`,
      dismissal: { spec: "" },
    },
    { text: filterFault },
    { text: seedFlag && `Once you have pasted a seed, build without ${seedFlag}, which would replace it.` },
  ].filter(({ text }) => text);
  refill(find("#notes"), notes, () =>
    notes.map(({ text, dismissal }) => html("p", {}, [text, dismissal && link(dismissal, {}, ["Dismiss"])])),
  );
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
  const states = { answering: shelf.busy ? "Building" : "Live", silent: "Not answering", gone: "Disconnected" };
  const state = states[shelf.server];
  for (const badge of document.querySelectorAll("p.link")) {
    badge.toggleAttribute("hidden", !IS_LIVE);
    badge.setAttribute("data-state", state);
    badge.setAttribute("title", SERVER_TROUBLE[shelf.server] || "Save a spec to see it change");
    badge.textContent = state;
  }
}

/**
 * @param {Route} now
 * @param {string} view
 * @param {Level[]} matching in the order of their specs
 * @param {Level[]} shown
 * @param {string} filterFault
 */
function drawListing(now, view, matching, shown, filterFault) {
  const listing = JSON.stringify([view, now.spec, now.filter, now.sort]);
  if (listing !== lastListing) find("#main").scrollTop = 0;
  lastListing = listing;
  for (const name of Object.keys(VIEWS)) find(`#${name || "plans"}`).hidden = name !== view || shown.length === 0;
  drawCards(view === "" ? shown : [], now);
  drawTable(view === "table" ? shown : [], now);
  drawCurves(view === "curves" ? matching : []);
  const empty = find("#empty");
  empty.hidden = shown.length > 0;
  if (now.filter) empty.textContent = filterFault || "No level matches this filter.";
  else empty.textContent = shelf.busy ? "Building…" : "No level to show.";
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
