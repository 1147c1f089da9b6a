import type { Verdict } from "../checks";
import type { Answer } from "./answer";

/** Even odds. */
const DEFAULT = 0;
/** A verdict nearer to its threshold than this, in log-odds, is unsure. */
const MARGIN = 0.3;
/** So is one within this share of the gap between the examples, since some models' odds lie far apart. */
const MARGIN_SHARE = 0.15;

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** Midway between the two medians, unless a cut between two neighbours puts more examples on their own side. */
function between(yes: number[], no: number[]): number {
  const centre = (median(yes) + median(no)) / 2;
  const sorted = [...yes, ...no].sort((a, b) => a - b);
  const cuts = sorted.slice(1).map((value, at) => (value + (sorted[at] ?? value)) / 2);
  const ranked = [centre, ...cuts].map((cut) => ({
    cut,
    misplaced: yes.filter((value) => value <= cut).length + no.filter((value) => value > cut).length,
    distance: Math.abs(cut - centre),
  }));
  return ranked.sort((a, b) => a.misplaced - b.misplaced || a.distance - b.distance)[0]?.cut ?? centre;
}

function thresholdOf(yes: number[], no: number[]): number {
  if (yes.length > 0 && no.length > 0) return between(yes, no);
  if (yes.length > 0) return Math.min(DEFAULT, ...yes.map((value) => value - MARGIN));
  return Math.max(DEFAULT, ...no.map((value) => value + MARGIN));
}

/** Whether an answer is a Yes, given the model's answers on examples that should get a Yes, and a No. */
export function decide(answer: Answer, examples: { yes: Answer[]; no: Answer[] }): Verdict {
  const yes = examples.yes.map(({ logOdds }) => logOdds);
  const no = examples.no.map(({ logOdds }) => logOdds);
  const hasOdds = ![answer, ...examples.yes, ...examples.no].some(({ wordOnly }) => wordOnly);
  if (yes.length > 0 && no.length > 0 && median(yes) <= median(no)) {
    if (median(yes) === median(no)) return { pass: answer.logOdds > DEFAULT, unsure: true };
    // The question may ask the opposite, or be too hard. The examples still show how far the model leans on it.
    const threshold = hasOdds ? (median(yes) + median(no)) / 2 : DEFAULT;
    return { pass: answer.logOdds > threshold, unsure: true, reversed: true };
  }
  const distance = answer.logOdds - (hasOdds ? thresholdOf(yes, no) : DEFAULT);
  const gap = yes.length > 0 && no.length > 0 ? median(yes) - median(no) : 0;
  return { pass: distance > 0, ...(Math.abs(distance) < Math.max(MARGIN, gap * MARGIN_SHARE) && { unsure: true }) };
}
