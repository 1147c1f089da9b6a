// The question is the unit: replies to one question are alike, so Q × N replies are not Q × N observations.

/** One question's replies. */
export interface Tally {
  passed: number;
  judged: number;
}

export interface Interval {
  value: number;
  low: number;
  high: number;
}

const Z = 1.96;
const T_QUANTILES = [12.7062, 4.30265, 3.18245, 2.77645, 2.57058, 2.44691, 2.36462, 2.306, 2.26216, 2.22814];

/** The 97.5% point of Student's t: from a table, and beyond it by the Cornish-Fisher series. */
function tQuantile(df: number): number {
  return T_QUANTILES[df - 1] ?? 1.959964 + 2.372272 / df + 2.822499 / df ** 2 + 2.55585 / df ** 3 + 1.589534 / df ** 4;
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const shares = (tallies: readonly Tally[]): number[] => tallies.map(({ passed, judged }) => passed / judged);

/** Rounding can leave a trace where every value is the same, and that must count as none. */
function coSpread(xs: readonly number[], ys: readonly number[]): number {
  const [meanX, meanY] = [mean(xs), mean(ys)];
  const sum = xs.reduce((total, x, index) => total + (x - meanX) * ((ys[index] ?? 0) - meanY), 0);
  return Math.abs(sum) < 1e-12 ? 0 : sum;
}

function wilson(value: number, n: number): Interval {
  const centre = value + Z ** 2 / (2 * n);
  const margin = Z * Math.sqrt((value * (1 - value)) / n + Z ** 2 / (4 * n ** 2));
  const scale = 1 + Z ** 2 / n;
  return { value, low: value === 0 ? 0 : (centre - margin) / scale, high: value === 1 ? 1 : (centre + margin) / scale };
}

/**
 * Wilson's interval on an effective sample size. A question with no judged reply is left out. With one question
 * the replies are pooled, and the claim is about that question alone.
 */
export function rateInterval(all: readonly Tally[]): Interval | null {
  const tallies = all.filter(({ judged }) => judged > 0);
  const questions = tallies.length;
  if (questions === 0) return null;
  const replies = tallies.reduce((sum, { judged }) => sum + judged, 0);
  const xs = shares(tallies);
  const p = mean(xs);
  if (questions === 1) return wilson(p, replies);

  const variance = coSpread(xs, xs) / (questions - 1) / questions;
  const shrink = (Z / tQuantile(questions - 1)) ** 2;
  const unanimous = p === 0 || p === 1 ? questions : replies * shrink;
  const effective = variance > 0 ? ((p * (1 - p)) / variance) * shrink : unanimous;
  return wilson(p, Math.min(replies, Math.max(questions, effective)));
}

/** `to` minus `from`, by Newcombe's MOVER, over the questions that both have a judged reply to. */
export function differenceInterval(
  from: readonly Tally[],
  to: readonly Tally[],
): (Interval & { questions: number }) | null {
  const inBoth = (_: Tally, index: number): boolean => Boolean(from[index]?.judged && to[index]?.judged);
  const [first, second] = [from.filter(inBoth), to.filter(inBoth)];
  const [a, b] = [rateInterval(first), rateInterval(second)];
  if (!a || !b) return null;

  const [xs, ys] = [shares(first), shares(second)];
  const questions = xs.length;
  const correlation = coSpread(xs, ys) / Math.sqrt(coSpread(xs, xs) * coSpread(ys, ys)) || 0;
  const r = correlation > 0 ? (correlation * questions) / (questions + 4) : correlation;
  const reach = (p: number, q: number): number => Math.sqrt(p ** 2 + q ** 2 - 2 * r * p * q);
  const value = b.value - a.value;
  return {
    value,
    low: value - reach(b.value - b.low, a.high - a.value),
    high: value + reach(b.high - b.value, a.value - a.low),
    questions,
  };
}
