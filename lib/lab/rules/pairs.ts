import type { Trial } from "../run-types";
import { checkKey } from "../suite-types";
import type { Pairs } from "./plan-types";
import type { Subject, Subjects } from "./subjects";

/** Two texts' replies to one sample of one test. */
export interface Pair {
  question: number;
  sample: number;
  before: boolean;
  after: boolean;
}

/** A reply that could be judged before an edit, and runs on to the length limit after it, counts against the edit. */
export function pairUp(
  subjects: Subjects,
  subject: Subject,
  before: readonly Trial[],
  after: readonly Trial[],
): Pair[] {
  const earlier = new Map(before.map((trial) => [`${trial.question}.${trial.sample}`, trial]));
  return after.flatMap((trial) => {
    const { question, sample } = trial;
    const old = subjects.tests(subject, question) && earlier.get(`${question}.${sample}`);
    const [was, is] = old ? [subjects.grade(subject, old), subjects.grade(subject, trial)] : [];
    if ((was !== "pass" && was !== "fail") || is === "error") return [];
    return { question, sample, before: was === "pass", after: is === "pass" };
  });
}

export function total(pairs: readonly Pair[]): Pairs {
  const passed = (side: "before" | "after"): number => pairs.filter((pair) => pair[side]).length;
  return { judged: pairs.length, before: passed("before"), after: passed("after") };
}

const losesHalf = (pairs: readonly Pair[]): boolean => {
  const { judged, before, after } = total(pairs);
  return before > after && 2 * (before - after) >= judged;
};

/**
 * Whether an edit damaged a rule: it lost half of its replies, or half of one side of it. A side is made of the tests
 * that passed on checks which no failing test has. `answerable` are those that a refusal would fail.
 */
export function isHarmed(
  subjects: Subjects,
  subject: Subject,
  pairs: readonly Pair[],
  answerable: ReadonlySet<number>,
): boolean {
  const demandOf = ({ question }: Pair): string => subjects.checksFor(subject, question).map(checkKey).join();
  const failing = new Set(pairs.filter(({ before }) => !before).map(demandOf));
  const side = pairs.filter((pair) => !failing.has(demandOf(pair)));
  return [pairs, side, side.filter(({ question }) => answerable.has(question))].some(losesHalf);
}

const LEAST_SHARE_GAINED = 0.2;
const FEWEST_RARE_FAILURES = 3;

/** One reply alone may be luck, unless it was the last to fail. A rule that seldom breaks can gain only a small share. */
export function isGain({ judged, before, after }: Pairs): boolean {
  const gained = after - before;
  if (gained >= FEWEST_RARE_FAILURES && gained >= judged - after) return true;
  return gained / judged >= LEAST_SHARE_GAINED && (gained > 1 || after === judged);
}

/** A test that became an example passes for that reason, so it counts only where there is no other. */
export function untaught(pairs: Pair[], taught: readonly number[] = []): Pair[] {
  const others = pairs.filter(({ question }) => !taught.includes(question));
  return others.length > 0 ? others : pairs;
}
