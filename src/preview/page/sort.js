// The order in which levels are shown.

import { METRICS } from "page/metrics.js";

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
