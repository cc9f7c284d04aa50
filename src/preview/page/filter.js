// The filter: terms that a level must all meet, and `or` between such groups.

import { METRICS } from "page/metrics.js";

/**
 * @typedef {object} Term
 * @property {(level: Level) => boolean} holds
 * @property {string} [fault] what to say of a term that no level could meet
 */

/** @type {Record<string, (a: number, b: number) => boolean>} */
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
};
/** @type {Record<string, string>} */
const OTHER_SIGNS = { "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">=", "≠": "!=", "<>": "!=", "==": "=" };
/** @type {Record<string, string[]>} By the unit that the page shows. */
const UNITS = { rooms: ["rooms", "room"], m: ["m", "metres", "meters"], "m²": ["m²", "m2", "m^2"] };
const [AND, OR] = [/^(and|&&?|[,;])$/, /^(or|\|\|?)$/];

/** A metric goes by its key or its label, with spaces or underscores. @param {Metric} metric */
const namesOf = ({ key, label }) => `${key}|${label.toLowerCase()}`.replace(/[ _]/g, "[ _]");

const SIGN = "[<>=≤≥≠]+|!=";
/** Up to a space or a joining mark. A comma between digits is part of a number. */
const VALUE = String.raw`(?:[^\s,;&|]|(?<=\d),(?=\d))*`;
const NAME = String.raw`${METRICS.map(namesOf).join("|")}|[^\s,;&|<>=!≤≥≠]+`;
/** A comparison, a joining mark or a word. */
const TOKEN = new RegExp(
  String.raw`(?<name>${NAME})\s*(?<sign>${SIGN})\s*(?<value>${VALUE})|&&?|\|\|?|[,;]|[^\s,;]+`,
  "g",
);

/** @param {string} text */
const folded = (text) => text.normalize().toLowerCase();

/**
 * Each single value among some extras, with the names that lead to it, as in `boss.health`. A list adds no name.
 * @param {unknown} value
 * @param {string[]} path
 * @returns {[string, unknown][]}
 */
function leaves(value, path = []) {
  if (Array.isArray(value)) return value.flatMap((entry) => leaves(entry, path));
  if (typeof value !== "object" || !value) return [[path.join("."), value]];
  return Object.entries(value).flatMap(([name, inner]) => leaves(inner, [...path, name]));
}

/** @type {WeakMap<Level, string>} */
const texts = new WeakMap();

/** @param {Level} level */
function textOf(level) {
  const { name, spec, seed, roles, extras } = level;
  const pairs = () => leaves(extras).map((pair) => pair.join("="));
  const text = texts.get(level) ?? folded([name, spec, seed, ...roles.map(([role]) => role), ...pairs()].join("\n"));
  texts.set(level, text);
  return text;
}

/**
 * `1,500`, `20k` or `30m`; NaN for anything else.
 * @param {string} value
 * @param {string[]} units those that may follow it
 */
function amount(value, units) {
  const [, digits, thousands, unit] = value.replaceAll(",", "").match(/^(-?[\d.]+)(k?)(.*)$/) ?? [];
  return unit === "" || units.includes(unit) ? Number(`${digits}e${thousands ? 3 : 0}`) : Number.NaN;
}

/** What may follow a metric's number, as in `main path > 6 rooms`. @param {Metric} metric */
const unitsOf = ({ unit, label }) => UNITS[unit] ?? [label.toLowerCase(), label.toLowerCase().slice(0, -1)];

/** @param {string | undefined} name */
const metricNamed = (name) => METRICS.find((metric) => new RegExp(`^(${namesOf(metric)})$`).test(name ?? ""));

/**
 * @param {string} typed
 * @param {string} advice
 * @returns {Term}
 */
const misread = (typed, advice) => ({ holds: () => false, fault: `“${typed}” wasn't understood. ${advice}` });

/**
 * @param {string} text
 * @param {Level[]} all
 * @returns {Term}
 */
function textTerm(text, all) {
  const holds = (/** @type {Level} */ level) => textOf(level).includes(text);
  if (all.some(holds)) return { holds };
  return { holds, fault: `No level has “${text}” in its name, spec, seed, roles or extras.` };
}

/**
 * @param {RegExpExecArray} token
 * @param {Level[]} all
 * @returns {Term}
 */
function comparison(token, all) {
  const [typed, { name, sign: typedSign, value }] = [token[0].trim(), token.groups ?? {}];
  const sign = OTHER_SIGNS[typedSign] ?? typedSign;
  const metric = metricNamed(name);
  const extrasOf = (/** @type {Level} */ { extras }) =>
    leaves(extras).flatMap(([key, own]) => (folded(key) === name ? [own] : []));
  if (!metric && all.every((level) => extrasOf(level).length === 0)) {
    const asText = textTerm(`${name}${typedSign}${value}`, all);
    const metrics = METRICS.map(({ label }) => label.toLowerCase()).join(", ");
    return asText.fault ? misread(typed, `These can be compared with a number: ${metrics}, and any extra.`) : asText;
  }
  const compare = COMPARISONS[sign];
  if (!compare) return misread(typed, "Compare with <, <=, =, !=, >= or >.");
  // It is still being typed.
  if (value === "") return { holds: () => true };

  const bound = amount(value, metric ? unitsOf(metric) : []);
  const isEquality = sign === "=" || sign === "!=";
  if (Number.isNaN(bound) && (metric || !isEquality)) return misread(typed, "Write a number as 12, 1,500 or 20k.");
  const meets = (/** @type {unknown} */ own) => {
    if (typeof own === "number") return compare(own, bound);
    return isEquality && folded(String(own)).startsWith(value) === (sign === "=");
  };
  const holds = (/** @type {Level} */ level) => {
    const owns = metric ? [level.metrics[metric.key]] : extrasOf(level);
    return sign === "!=" ? owns.every(meets) : owns.some(meets);
  };
  return { holds };
}

/**
 * @param {string} filter
 * @param {Level[]} all they tell which extras there are
 * @returns {Term[][]} groups, any of which a level may meet
 */
function parsed(filter, all) {
  const tokens = [...folded(filter).matchAll(TOKEN)];
  /** @type {Term[][]} */
  const groups = [[]];
  for (const [index, token] of tokens.entries()) {
    const [word, group] = [token[0], groups[groups.length - 1]];
    const metricBefore = metricNamed(tokens[index - 1]?.groups?.name);
    // At the start, "or" is on its way to "orc".
    if (index > 0 && AND.test(word)) continue;
    if (metricBefore && unitsOf(metricBefore).includes(word)) continue;
    if (index > 0 && OR.test(word)) groups.push([]);
    else group.push(token.groups?.sign ? comparison(token, all) : textTerm(word, all));
  }
  return groups.filter((group, index) => index === 0 || group.length > 0);
}

/**
 * Which levels meet `filter`, and what is wrong with the first term that none could.
 * @param {string} filter
 * @param {Level[]} all
 */
export function readFilter(filter, all) {
  const groups = parsed(filter, all);
  return {
    holds: (/** @type {Level} */ level) => groups.some((terms) => terms.every((term) => term.holds(level))),
    fault: groups.flat().find((term) => term.fault)?.fault ?? "",
  };
}
