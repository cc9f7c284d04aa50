// The view of plans: a card for each level.

import { find, html, keepingEnd, refill } from "page/dom.js";
import { keepLines } from "page/keep.js";
import { counted, METRICS, measured } from "page/metrics.js";
import { dropPlan, showThumbnail } from "page/plans.js";
import { aim } from "page/route.js";
import { Scroller } from "page/scroller.js";
import { sortOrder } from "page/sort.js";

/** Pixels. */
const [GAP, CAPTION, KEEP] = [14, 54, 50];

const grid = find("#plans");
let [count, hasKeeps, sortKey] = [0, false, ""];

function measure() {
  const width = grid.clientWidth;
  // A few levels get large plans.
  const least = width < 600 ? (hasKeeps ? 230 : 150) : count <= 12 ? 290 : 220;
  const columns = Math.max(1, Math.floor((width + GAP) / (least + GAP)));
  const side = Math.round((width + GAP) / columns - GAP);
  const height = Math.max(side, 0) + CAPTION + (hasKeeps ? KEEP : 0);
  const layout = { "--columns": columns, "--side": `${side}px`, "--height": `${height}px`, "--gap": `${GAP}px` };
  for (const [name, value] of Object.entries(layout)) grid.style.setProperty(name, String(value));
  return { columns, rowHeight: height + GAP };
}

/** @param {Level} level */
function summary(level) {
  const { rooms, loops, dead_ends, floor_area } = level.metrics;
  const metric = METRICS.find(({ key }) => key === sortKey);
  if (metric) return `${metric.label}: ${measured(level, metric)}`;
  if (!level.marks.includes("corridor")) return `${counted(rooms, "room")} · ${floor_area.toLocaleString("en")} m²`;
  return [counted(rooms, "room"), counted(loops, "loop"), counted(dead_ends, "dead end")].join(" · ");
}

/** @returns {import("page/scroller.js").Item} */
function card() {
  const [plan, caption, foot] = [html("div", { class: "plan" }), html("div", { class: "caption" }), html("footer")];
  const anchor = html("a", {}, [plan, caption]);
  const element = html("article", { class: "card" }, [anchor, foot]);
  const draw = (/** @type {Level} */ level) => {
    const { name, seed, spec, keep } = level;
    aim(anchor, { level: level.key }).title = `${spec}, seed ${seed}`;
    showThumbnail(plan, level);
    refill(caption, [name, summary(level)], () => [
      html("h3", {}, [keepingEnd(name)]),
      html("p", {}, [summary(level)]),
    ]);
    refill(foot, [keep, hasKeeps], () => [
      keep ? keepLines(keep) : hasKeeps && html("p", { class: "current" }, ["Current seed"]),
    ]);
  };
  return { element, draw, drop: () => dropPlan(plan) };
}

const scroller = new Scroller(find("#main"), grid, measure, card);

/**
 * @param {Level[]} levels
 * @param {Route} route
 */
export function drawCards(levels, { sort }) {
  [count, hasKeeps, sortKey] = [levels.length, levels.some((level) => level.keep), sortOrder(sort).key];
  scroller.show(levels);
}
