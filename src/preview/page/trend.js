// A smooth curve through a metric along a pack, and the levels that stray from it.
//
// A pack's numbers move evenly from one `[pack.at.N]` to the next and may bend sharply there, so each such stretch has
// a curve of its own. An outlier would pull that curve towards itself, at a stretch's end all the way. So a line of
// medians, which no one level can move, first finds the suspects, and the curve is then fitted to the rest.

import { extent } from "page/metrics.js";

/** @typedef {{ x: number, y: number }} Point2 */
/** @typedef {Point2 & { nextStop: number | null }} Sample */

const FEWEST_SAMPLES = 6;
/** With fewer, medians can't tell which level is the odd one. */
const FEWEST_IN_A_STRETCH = 5;
const MOST_KNOTS = 60;
/** An outlier's gap is over this many times the others' mean, and over this share of the metric's range. */
const [MEAN_GAPS, SHARE_OF_RANGE] = [7, 0.2];

/** @param {number[]} values */
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Siegel's repeated median, over an even choice of the samples.
 * @param {Point2[]} samples
 * @returns {Point2[]} its two ends
 */
function medianLine(samples) {
  const some = samples.filter((_, index) => index % Math.ceil(samples.length / MOST_KNOTS) === 0);
  const slopesFrom = (/** @type {Point2} */ a) => some.filter((b) => b !== a).map((b) => (b.y - a.y) / (b.x - a.x));
  const slope = median(some.map((sample) => median(slopesFrom(sample))));
  const base = median(some.map(({ x, y }) => y - slope * x));
  return [samples[0], samples[samples.length - 1]].map(({ x }) => ({ x, y: base + slope * x }));
}

/**
 * The height at `x` of a straight line fitted to the samples within `reach`, the nearer counting for more.
 * @param {Point2[]} samples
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
 * @param {Point2[]} curve its points are evenly spaced
 * @param {number} x
 */
function heightOn(curve, x) {
  const steps = curve.length - 1;
  const at = ((x - curve[0].x) / (curve[steps].x - curve[0].x)) * steps || 0;
  const step = Math.min(Math.floor(at), steps - 1);
  return curve[step].y + (curve[step + 1].y - curve[step].y) * (at - step);
}

/**
 * @param {Point2[]} samples
 * @param {Point2[]} curve
 */
const gapsFrom = (samples, curve) => samples.map(({ x, y }) => Math.abs(y - heightOn(curve, x)));

/**
 * @param {Point2[]} samples of one stretch
 * @returns {Point2[]}
 */
function curveThrough(samples) {
  const [first, last] = [samples[0], samples[samples.length - 1]];
  if (samples.length < FEWEST_IN_A_STRETCH) return [first, last];
  const line = medianLine(samples);
  const gaps = gapsFrom(samples, line);
  const usual = (MEAN_GAPS * sum(gaps.toSorted((a, b) => a - b).slice(0, -1))) / (gaps.length - 1);
  const kept = samples.filter((_, index) => gaps[index] <= usual + 1e-9);
  const steps = Math.min(samples.length, MOST_KNOTS) - 1;
  const reach = (last.x - first.x) * Math.max(1 / 6, 6 / samples.length);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const x = first.x + ((last.x - first.x) * step) / steps;
    const y = fitted(kept, x, reach);
    // A filter may leave no level within reach.
    return { x, y: Number.isFinite(y) ? y : heightOn(line, x) };
  });
}

/**
 * @template {Sample} S
 * @param {S[]} samples in the order of `x`
 * @returns {{ curve: Point2[], outliers: S[] }} the worst outlier comes first
 */
export function trend(samples) {
  if (samples.length < FEWEST_SAMPLES) return { curve: [], outliers: [] };
  const [low, high] = extent(samples.map(({ y }) => y));
  const groups = [...Map.groupBy(samples, ({ nextStop }) => nextStop).values()];
  const stretches = groups.map((own, index) => {
    // It starts at the stop that ended the one before.
    const curve = curveThrough([...(groups[index - 1] ?? []).slice(-1), ...own]);
    return { own, curve, gaps: gapsFrom(own, curve) };
  });
  const packTotal = sum(stretches.flatMap(({ gaps }) => gaps));
  const strays = stretches.flatMap(({ own, gaps }) => {
    const total = sum(gaps);
    const isStray = (/** @type {number} */ gap) => {
      // Large levels vary more than small ones, and a short stretch says little of how much.
      const othersMean = Math.max((total - gap) / (gaps.length - 1) || 0, (packTotal - gap) / (samples.length - 1));
      return gap > Math.max(MEAN_GAPS * othersMean, SHARE_OF_RANGE * (high - low), 1e-9);
    };
    return own.map((sample, index) => ({ sample, gap: gaps[index] })).filter(({ gap }) => isStray(gap));
  });
  return {
    curve: stretches.flatMap(({ curve }) => curve).map(({ x, y }) => ({ x, y: Math.min(Math.max(y, low), high) })),
    outliers: strays.toSorted((a, b) => b.gap - a.gap).map(({ sample }) => sample),
  };
}
