// One metric of a run of levels, as a plot. Pointing at a dot shows its plan, and a click opens it.

import { fill, find, html, svg } from "page/dom.js";
import { extent, measured, number } from "page/metrics.js";
import { showThumbnail } from "page/plans.js";
import { go, link } from "page/route.js";
import { trend } from "page/trend.js";

/**
 * @typedef {object} Series
 * @property {Level[]} levels
 * @property {boolean} isPack whether their order means something
 */

const MOST_NAMED = 3;

const [peekPlan, peekCaption] = [html("div", { class: "plan" }), html("div", { class: "caption" })];
const peek = find("#peek");
peek.append(peekPlan, peekCaption);
for (const type of ["hashchange", "scroll"]) addEventListener(type, hidePeek, true);

export function hidePeek() {
  peek.hidden = true;
}

/**
 * @param {Level} level
 * @param {Metric} metric
 * @param {PointerEvent} pointer
 */
function showPeek(level, metric, { clientX, clientY }) {
  peek.hidden = false;
  showThumbnail(peekPlan, level);
  const name = level.keep ? `${level.name}, seed ${level.seed}` : level.name;
  fill(peekCaption, [html("h3", {}, [name]), html("p", {}, [`${metric.label}: ${measured(level, metric)}`])]);
  const { offsetWidth: width, offsetHeight: height } = peek;
  const x = clientX + 20 + width < innerWidth ? clientX + 20 : Math.max(0, clientX - 20 - width);
  peek.style.translate = `${x}px ${Math.max(8, Math.min(clientY - height / 2, innerHeight - height - 8))}px`;
}

/**
 * Round numbers from at or below the least value to at or above the greatest.
 * @param {number[]} values
 */
function ticks(values) {
  const [low, high] = extent(values);
  const rough = Math.max((high - low) / 4, values.every(Number.isInteger) ? 1 : high / 100);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const margin = low === high ? 1 : 0;
  const [first, last] = [Math.floor(low / step) - margin, Math.ceil(high / step) + margin];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * A link to each of the worst outliers, and a button that adds the rest.
 * @param {{ x: number, level: Level }[]} outliers
 */
function chips(outliers) {
  const chip = (/** @type {(typeof outliers)[0]} */ { x, level }) => link({ level: level.key }, {}, [number(x)]);
  const rest = outliers.slice(MOST_NAMED);
  const more = html("button", { type: "button", title: "Show the other outliers" }, [`+${number(rest.length)}`]);
  more.addEventListener("click", () => {
    const links = rest.map(chip);
    more.replaceWith(...links);
    links[0].focus();
  });
  const named = outliers.slice(0, MOST_NAMED).map(chip);
  return html("p", {}, [outliers.length > 1 ? "Outliers" : "Outlier", ...named, rest.length > 0 && more]);
}

/**
 * @param {Series} series
 * @param {Metric} metric
 */
export function plot({ levels, isPack }, metric) {
  const samples = levels.map((level, index) => ({
    x: isPack ? (level.number ?? 0) : index + 1,
    y: level.metrics[metric.key],
    nextStop: level.next_stop,
    level,
  }));
  const own = samples.filter(({ level }) => !level.keep);
  const { curve, outliers } = trend(isPack ? own : []);
  const [marks, [left, right]] = [ticks(samples.map(({ y }) => y)), extent(samples.map(({ x }) => x))];
  // In hundredths of the plot, from its top left.
  const across = (/** @type {number} */ x) => (left === right ? 50 : (100 * (x - left)) / (right - left));
  const down = (/** @type {number} */ y) => 100 - (100 * (y - marks[0])) / (marks[marks.length - 1] - marks[0]);
  const at = (/** @type {{ x: number, y: number }} */ { x, y }) => `${across(x).toFixed(1)} ${down(y).toFixed(1)}`;
  const dots = (/** @type {typeof samples} */ some) => [...new Set(some.map((dot) => `M${at(dot)}h0`))].join("");

  const pointed = svg("path", { class: "pointed" });
  const size = `--dot: ${Math.min(7, Math.max(2.5, 50 / Math.sqrt(samples.length)))}px`;
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", style: size, "aria-hidden": true },
    [
      svg("path", { class: "rules", d: marks.map((y) => `M0 ${down(y)}H100`).join("") }),
      svg("path", { class: "dots other", d: dots(samples.filter(({ level }) => level.keep)) }),
      svg("path", { class: "dots", d: dots(own) }),
      svg("polyline", { class: "trend", points: curve.map(at).join(" ") }),
      svg("path", { class: "outliers", d: dots(outliers) }),
      pointed,
    ],
  );
  const labels = marks.map((y) => html("span", { style: `top: ${down(y)}%` }, [number(y)]));
  const ends = [samples[0], samples[samples.length - 1]].map(({ x, level }) =>
    html("span", {}, [
      isPack ? `level ${number(x)}` : levels[0].spec === levels.at(-1)?.spec ? level.seed : level.name,
    ]),
  );
  const area = html("div", { class: "area" }, [html("div", { class: "field" }, [drawing, ...labels])]);

  const nearest = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const box = drawing.getBoundingClientRect();
    const gap = (/** @type {(typeof samples)[0]} */ { x, y }) =>
      Math.hypot(box.x + (across(x) * box.width) / 100 - clientX, box.y + (down(y) * box.height) / 100 - clientY);
    return samples.reduce((best, sample) => (gap(sample) < gap(best) ? sample : best));
  };
  area.addEventListener("pointermove", (event) => {
    const sample = nearest(event);
    pointed.setAttribute("d", dots([sample]));
    showPeek(sample.level, metric, event);
  });
  area.addEventListener("pointerleave", () => {
    pointed.removeAttribute("d");
    hidePeek();
  });
  area.addEventListener("click", (event) => go({ level: nearest(event).level.key }));

  return html("figure", { class: "plot", "aria-label": metric.label }, [
    html("figcaption", {}, [
      html("h3", {}, [metric.label, metric.unit && html("small", {}, [` ${metric.unit}`])]),
      outliers.length > 0 && chips(outliers),
    ]),
    area,
    html("footer", {}, ends),
  ]);
}
