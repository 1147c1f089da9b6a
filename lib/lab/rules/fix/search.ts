import { sum } from "@/lib/prompt/trim";
import type { FixPlan, Trial } from "../../run-types";
import { isHarmed, type Pair, pairUp, total, untaught } from "../pairs";
import type { Attempt } from "../plan-types";
import type { Sitting } from "../sitting";
import { callsFor, type Subject } from "../subjects";
import { sourceOf } from "../texts";
import { type Edit, editsFor, keepsEveryRule, withExamples } from "./edits";
import { lessonFrom } from "./examples";
import type { Target } from "./tests";

/** What a search may see. */
export interface Ground {
  target: Target;
  seen: number[];
  /** The tests of everything else. */
  others: number[];
  /** Replies of the persona as it is, to both. */
  before: Trial[];
  answerable: Set<number>;
  /** Calls to leave for the proof. */
  reserve: number;
}

/** How many edits may be tried against the other rules. */
export const MOST_VETTED = 4;
export const MOST_REPAIRS = 2;

export function harmIn(
  { subjects }: Sitting,
  answerable: ReadonlySet<number>,
  pairsOn: (subject: Subject) => Pair[],
): Subject | undefined {
  return subjects.all.find((subject) => isHarmed(subjects, subject, pairsOn(subject), answerable));
}

/** The share of the failures that it mended, less what it broke. */
const gainOf = ({ seen: { judged, before, after } }: Attempt): number => (after - before) / (judged - before || 1);

/** The edit that helps the searched tests most, and damages nothing else. */
export async function search(
  sitting: Sitting<FixPlan>,
  ground: Ground,
): Promise<{ best?: Attempt; isCutShort: boolean }> {
  const { target, seen, others, before, answerable, reserve } = ground;
  const {
    subjects,
    desk: { ledger },
  } = sitting;
  const cost = (questions: number[]): number => callsFor(sitting.plan.suite, questions) * sitting.plan.samples;
  const attempts: Attempt[] = [];
  const [vetted, repaired] = [new Set<Attempt>(), new Set<Attempt>()];
  let isCutShort = false;

  function pairsOf({ variant, taught }: Attempt, subject: Subject): Pair[] {
    const after = sitting.trials.filter((trial) => trial.variant === variant);
    const pairs = pairUp(subjects, subject, before, after);
    return subject === target.rule ? pairs : untaught(pairs, taught);
  }

  async function noteHarm(attempt: Attempt): Promise<void> {
    attempt.harms = harmIn(sitting, answerable, (subject) => pairsOf(attempt, subject));
    await sitting.update({ attempts });
  }

  async function isHarmless(attempt: Attempt): Promise<boolean> {
    if (attempt.harms !== undefined || vetted.size >= MOST_VETTED) return false;
    isCutShort ||= ledger.left < cost(others) + reserve;
    if (ledger.left < cost(others) + reserve) return false;
    vetted.add(attempt);
    await sitting.ask(attempt.variant, others);
    await noteHarm(attempt);
    return attempt.harms === undefined;
  }

  const hasRoom = (): boolean => ledger.left >= sum([cost(seen), cost(others), reserve]);

  /** `isWhole` says that it mended every failure that it had not been shown. */
  async function score({ kind, source, taught }: Edit): Promise<{ attempt: Attempt; isWhole: boolean } | undefined> {
    if (!source || !keepsEveryRule(sitting.plan, source)) return undefined;
    const variant = await sitting.variantFor(kind, source);
    const fresh = seen.filter((question) => !taught.includes(question));
    const hasFailure = before.some(
      (trial) => fresh.includes(trial.question) && subjects.grade(target.rule, trial) === "fail",
    );
    const after = await sitting.ask(variant, hasFailure ? fresh : seen);
    const attempt: Attempt = { kind, variant, taught, seen: total(pairUp(subjects, target.rule, before, after)) };
    attempts.push(attempt);
    await noteHarm(attempt);
    return { attempt, isWhole: hasFailure && gainOf(attempt) >= 1 };
  }

  /** The same examples, and one more of what they broke in another rule. A smaller edit gives way to the next. */
  async function repair(attempt: Attempt): Promise<Attempt | undefined> {
    const { harms, variant, taught = [] } = attempt;
    const repairs = attempts.filter(({ kind }) => kind === "repaired").length;
    if (harms === undefined || harms === target.rule || taught.length === 0) return undefined;
    if (repaired.has(attempt)) return undefined;
    if (repairs >= MOST_REPAIRS || vetted.size >= MOST_VETTED || !hasRoom()) return undefined;
    repaired.add(attempt);
    const lost = pairsOf(attempt, harms).flatMap(({ question, sample, before: passed, after }) =>
      passed && !after ? before.filter((trial) => trial.question === question && trial.sample === sample) : [],
    );
    const lesson = await lessonFrom(sitting, target, lost);
    if (!lesson || taught.includes(lesson.question)) return undefined;
    const source = withExamples(sourceOf(sitting.plan, variant), [lesson]);
    const next = (await score({ kind: "repaired", source, taught: [...taught, lesson.question] }))?.attempt;
    return next && gainOf(next) > 0 ? next : undefined;
  }

  async function harmlessFrom(attempt: Attempt | undefined): Promise<Attempt | undefined> {
    return attempt && ((await isHarmless(attempt)) ? attempt : harmlessFrom(await repair(attempt)));
  }

  const edits = editsFor(
    sitting,
    target,
    before.filter(({ question }) => seen.includes(question)),
  );
  while (hasRoom()) {
    const { done, value: edit } = await edits.next();
    if (done) break;
    const scored = await score(edit);
    const best = scored?.isWhole && (await harmlessFrom(scored.attempt));
    if (best) return { best, isCutShort };
    isCutShort ||= !hasRoom();
  }
  for (const attempt of attempts.filter((one) => gainOf(one) > 0).sort((a, b) => gainOf(b) - gainOf(a))) {
    const best = await harmlessFrom(attempt);
    if (best) return { best, isCutShort };
  }
  return { isCutShort: isCutShort || !hasRoom() };
}
