// The view of curves: each metric along each pack.

import { fill, find, html, refill } from "page/dom.js";
import { counted, METRICS } from "page/metrics.js";
import { hidePeek, plot } from "page/plot.js";

const curves = find("#curves");

/** @type {Map<string, HTMLElement>} By title. */
let sections = new Map();

/**
 * @param {string} title
 * @param {Level[]} levels
 */
function section(title, levels) {
  const element = sections.get(title) ?? html("section");
  const others = levels.filter((level) => level.keep).length;
  const count = [counted(levels.length - others, "level"), others && counted(others, "other seed")];
  const series = { levels, isPack: levels.every((level) => level.spec === title && level.number !== null) };
  const metrics = METRICS.filter(({ key }) => levels.some((level) => level.metrics[key] > 0));
  const drawnFrom = levels.map((level) => [level.id, level.next_stop]);
  refill(element, drawnFrom, () => {
    hidePeek();
    const plots = metrics.map((metric) => plot(series, metric));
    const heading = html("h2", {}, [title, html("small", {}, [count.filter(Boolean).join(", ")])]);
    return [heading, html("div", { class: "plots" }, plots)];
  });
  return element;
}

/** @param {Level[]} levels in the order of their specs */
export function drawCurves(levels) {
  const bySpec = [...Map.groupBy(levels, (level) => level.spec)];
  const singles = bySpec.flatMap(([, own]) => (own.length === 1 ? own : []));
  const groups = bySpec.filter(([, own]) => own.length > 1);
  if (singles.length > 0) groups.push(["Single levels", singles]);
  sections = new Map(groups.map(([title, group]) => [title, section(title, group)]));
  const elements = [...sections.values()];
  const isSame = elements.length === curves.children.length && elements.every((one, at) => one === curves.children[at]);
  if (!isSame) fill(curves, elements);
}
