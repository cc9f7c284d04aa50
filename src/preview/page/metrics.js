// The metrics' names, and numbers as they are shown.

/** @type {Metric[]} */
export const METRICS = [
  { key: "rooms", label: "Rooms", unit: "" },
  { key: "loops", label: "Loops", unit: "" },
  { key: "dead_ends", label: "Dead ends", unit: "" },
  { key: "main_path_rooms", label: "Main path", unit: "rooms" },
  { key: "longest_corridor", label: "Longest corridor", unit: "m" },
  { key: "floor_area", label: "Floor area", unit: "m²" },
  { key: "key_distance", label: "Key distance", unit: "rooms" },
  { key: "triangles", label: "Triangles", unit: "" },
  { key: "lights", label: "Lights", unit: "" },
  { key: "draw_calls", label: "Draw calls", unit: "" },
];

const [LARGE, SMALL] = [{ maximumFractionDigits: 1 }, { maximumSignificantDigits: 3 }].map(
  (options) => new Intl.NumberFormat("en", options),
);

/** @param {number} value */
export const number = (value) => (Math.abs(value) < 10 ? SMALL : LARGE).format(value);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {Level} level
 * @param {Metric} metric
 */
export function measured(level, { key, unit }) {
  const value = level.metrics[key];
  return `${number(value)} ${value === 1 && unit === "rooms" ? "room" : unit}`.trim();
}

/**
 * The least and the greatest. `Math.max(...values)` overflows the stack on a large pack.
 * @param {number[]} values
 */
export const extent = (values) => [
  values.reduce((a, b) => Math.min(a, b), Infinity),
  values.reduce((a, b) => Math.max(a, b), -Infinity),
];
