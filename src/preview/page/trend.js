// A smooth curve through a metric along a pack, and the levels that stray from it.

import { extent } from "page/metrics.js";

/** @typedef {{ x: number, y: number }} Sample */

const FEWEST_SAMPLES = 6;
const MOST_KNOTS = 60;

/**
 * The height at `x` of a straight line fitted to the samples within `reach`, the nearer counting for more.
 * @param {Sample[]} samples
 * @param {number} x
 * @param {number} reach
 */
function fitted(samples, x, reach) {
  let [total, sumX, sumY, sumXX, sumXY] = [0, 0, 0, 0, 0];
  for (const sample of samples) {
    const away = (sample.x - x) / reach;
    if (Math.abs(away) >= 1) continue;
    const weight = (1 - away * away) ** 2;
    total += weight;
    sumX += weight * away;
    sumY += weight * sample.y;
    sumXX += weight * away * away;
    sumXY += weight * away * sample.y;
  }
  const spread = total * sumXX - sumX * sumX;
  return spread > 1e-9 ? (sumY * sumXX - sumX * sumXY) / spread : sumY / total;
}

/**
 * @template {Sample} S
 * @param {S[]} samples in the order of `x`
 * @returns {{ curve: Sample[], outliers: S[] }}
 */
export function trend(samples) {
  if (samples.length < FEWEST_SAMPLES) return { curve: [], outliers: [] };
  const [from, to] = [samples[0].x, samples[samples.length - 1].x];
  const [low, high] = extent(samples.map(({ y }) => y));
  const steps = Math.min(samples.length, MOST_KNOTS) - 1;
  const reach = (to - from) * Math.max(1 / 6, 5 / samples.length);
  const through = (/** @type {S[]} */ kept) =>
    Array.from({ length: steps + 1 }, (_, step) => {
      const x = from + ((to - from) * step) / steps;
      return { x, y: Math.min(Math.max(fitted(kept, x, reach), low), high) };
    });
  const strays = (/** @type {Sample[]} */ curve) => {
    const gaps = samples.map(({ x, y }) => {
      const at = ((x - from) / (to - from)) * steps;
      const step = Math.min(Math.floor(at), steps - 1);
      return Math.abs(y - curve[step].y - (curve[step + 1].y - curve[step].y) * (at - step)) || 0;
    });
    // Four mean gaps are about three standard deviations. The share of the range spares the bend of a clean ramp.
    const bound = Math.max((4 * gaps.reduce((a, b) => a + b)) / gaps.length, 0.2 * (high - low), 1e-9);
    return new Set(samples.filter((_, index) => gaps[index] > bound));
  };
  // An outlier pulls the curve towards itself, so the second curve leaves out those of the first.
  const suspects = strays(through(samples));
  const curve = through(samples.filter((sample) => !suspects.has(sample)));
  return { curve: curve.filter(({ y }) => Number.isFinite(y)), outliers: [...strays(curve)] };
}
