// The view of metrics: a row for each level, sorted by any column.

import { find, html, keepingEnd, refill } from "page/dom.js";
import { extent, METRICS, number } from "page/metrics.js";
import { go, link, route } from "page/route.js";
import { Scroller } from "page/scroller.js";
import { sortOrder } from "page/sort.js";

/** Pixels. */
const [ROW_HEIGHT, HEADING_MARGIN, CELL_MARGIN] = [36, 16, 24];
const TEXTS = ["Name", "Spec", "Seed"].map((label) => ({ key: label.toLowerCase(), label, unit: "" }));

const table = find("#table");
table.style.setProperty("--row", `${ROW_HEIGHT}px`);

/** @type {number[]} The greatest of each metric, which gets the longest bar. */
let greatest = [];

const headers = [...TEXTS, ...METRICS].map(({ key, label, unit }, column) => {
  const isMetric = column >= TEXTS.length;
  const button = html("button", { type: "button" }, [label, unit.startsWith("m") && html("small", {}, [` ${unit}`])]);
  const [first, second] = isMetric ? [`-${key}`, key] : [key, `-${key}`];
  button.addEventListener("click", () => go({ sort: route().sort === first ? second : first }, "replace"));
  return { key, cell: html("th", { scope: "col", class: isMetric && "number" }, [button]) };
});
find("#table thead").append(
  html(
    "tr",
    {},
    headers.map(({ cell }) => cell),
  ),
);

/** @param {Level} level */
function cells(level) {
  const bar = (/** @type {Metric} */ { key }, /** @type {number} */ column) => {
    const value = level.metrics[key];
    const style = `--share: ${value / (greatest[column] || 1)}`;
    return html("td", { class: value ? "number" : "number zero", style }, [number(value)]);
  };
  return [
    html("th", { scope: "row", title: level.name }, [link({ level: level.key }, {}, [keepingEnd(level.name)])]),
    html("td", { title: level.spec }, [level.spec.replace(/^configs\//, "")]),
    html("td", { title: level.seed, class: level.keep ? "seed other" : "seed" }, [keepingEnd(level.seed)]),
    ...METRICS.map(bar),
  ];
}

const ruler = html("canvas").getContext("2d");

/** @param {string[]} texts */
function widest(texts) {
  if (!ruler) return 0;
  const { fontSize, fontFamily } = getComputedStyle(table);
  ruler.font = `600 ${fontSize} ${fontFamily}`;
  // The page's digits are all as wide as 0, so a pack has only a few texts to measure.
  const shapes = new Set(texts.map((text) => text.replace(/\d/g, "0")));
  return Math.ceil(Math.max(0, extent([...shapes].map((text) => ruler.measureText(text).width))[1]));
}

/**
 * Most rows don't exist, so the browser can't work out how wide a column must be.
 * @param {Level[]} levels
 */
function fitColumns(levels) {
  table.style.setProperty("--widest-name", `${widest(levels.map(({ name }) => name))}px`);
  const widths = METRICS.map(({ label, unit }, column) => {
    // A heading has two lines, and its unit stays with its last word.
    const words = `${label}${unit.startsWith("m") ? `\u00a0${unit}` : ""}`.split(" ");
    // A lesser value may have a decimal that the greatest lacks.
    const longest = number(Math.floor(Math.max(greatest[column], 0)) + (unit.startsWith("m") ? 0.5 : 0));
    return Math.max(widest(words) + HEADING_MARGIN, widest([longest]) + CELL_MARGIN);
  });
  for (const [column, width] of widths.entries()) headers[TEXTS.length + column].cell.style.width = `${width}px`;
  table.style.setProperty("--metrics", `${widths.reduce((sum, width) => sum + width)}px`);
}

/** @returns {import("page/scroller.js").Item} */
function row() {
  const element = html("tr");
  element.addEventListener("click", ({ target }) => {
    const isLink = target instanceof Element && target.closest("a");
    if (!isLink && getSelection()?.isCollapsed) element.querySelector("a")?.click();
  });
  const draw = (/** @type {Level} */ level, /** @type {number} */ index) => {
    element.ariaRowIndex = String(index + 2);
    refill(element, [level.id, greatest], () => cells(level));
  };
  return { element, draw };
}

const scroller = new Scroller(find("#main"), find("#table tbody"), () => ({ columns: 1, rowHeight: ROW_HEIGHT }), row);

/**
 * @param {Level[]} levels
 * @param {Route} route
 */
export function drawTable(levels, { sort }) {
  const order = sortOrder(sort);
  for (const { key, cell } of headers) {
    cell.ariaSort = key !== order.key ? null : order.descending ? "descending" : "ascending";
  }
  table.ariaRowCount = String(levels.length + 1);
  greatest = METRICS.map(({ key }) => extent(levels.map((level) => level.metrics[key]))[1]);
  fitColumns(levels);
  scroller.show(levels);
}
