// Which levels to show, and in what order.

import { METRICS } from "page/metrics.js";

/** @type {Record<string, (a: number, b: number) => boolean>} */
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "=": (a, b) => a === b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
};

/** Each metric by its key or its label, with spaces or underscores. */
const NAMED = METRICS.map(({ key, label }) => ({
  key,
  name: `${key}|${label.toLowerCase()}`.replace(/[ _]/g, "[ _]"),
}));
const CONDITION = new RegExp(
  `(?<=^|\\s)(${NAMED.map(({ name }) => name).join("|")})\\s*(<=|>=|==|!=|<|>|=)\\s*(\\d[\\d,]*\\.?\\d*|\\.\\d+|$)`,
  "g",
);

/** @param {string} text */
const folded = (text) => text.normalize().toLowerCase();

/** @param {Level} level */
function words({ name, spec, seed, roles, extras }) {
  const pairs = Object.entries(extras).map((pair) => pair.join("="));
  return folded([name, spec, seed, ...roles.map(([role]) => role), ...pairs].join("\n"));
}

/**
 * The levels that meet every term: a condition such as `rooms > 20`, or a word to be found in the level's text.
 * @param {Level[]} levels
 * @param {string} filter
 */
export function filtered(levels, filter) {
  /** @type {((level: Level) => boolean)[]} */
  const tests = [];
  const rest = folded(filter).replace(CONDITION, (_, typed, sign, value) => {
    const key = NAMED.find(({ name }) => new RegExp(`^(${name})$`).test(typed))?.key ?? "";
    const bound = Number(value.replaceAll(",", ""));
    // With no number yet, it is still being typed.
    if (value) tests.push((level) => COMPARISONS[sign](level.metrics[key], bound));
    return "";
  });
  for (const word of rest.split(/\s+/).filter(Boolean)) tests.push((level) => words(level).includes(word));
  return levels.filter((level) => tests.every((test) => test(level)));
}

/**
 * What to say when no level is left.
 * @param {string} filter
 */
export function noMatch(filter) {
  const isMisread = /[<>]/.test(folded(filter).replace(CONDITION, ""));
  const metrics = METRICS.map(({ label }) => label.toLowerCase()).join(", ");
  return isMisread ? `These can be compared with a number: ${metrics}.` : "No level matches this filter.";
}

/**
 * @param {string} sort a metric's key, `name`, `spec` or `seed`; after a `-`, from the highest
 */
export const sortOrder = (sort) => ({ key: sort.replace(/^-/, ""), descending: sort.startsWith("-") });

const { compare } = new Intl.Collator("en", { numeric: true });

/**
 * Levels that tie stay in the order of their specs.
 * @param {Level[]} levels
 * @param {string} sort
 */
export function sorted(levels, sort) {
  const { key, descending } = sortOrder(sort);
  const sign = descending ? -1 : 1;
  if (key === "name" || key === "spec" || key === "seed") {
    return levels.toSorted((a, b) => sign * compare(a[key], b[key]));
  }
  if (!METRICS.some((metric) => metric.key === key)) return levels;
  return levels.toSorted((a, b) => sign * (a.metrics[key] - b.metrics[key]));
}
