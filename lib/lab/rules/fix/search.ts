import { sum } from "@/lib/prompt/trim";
import type { FixPlan, Trial } from "../../run-types";
import { isHarmed, type Pair, pairUp, total } from "../pairs";
import type { Attempt } from "../plan-types";
import type { Sitting } from "../sitting";
import { callsFor, type Subject } from "../subjects";
import { editsFor, keepsEveryRule } from "./edits";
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
export const MOST_VETTED = 3;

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
  const vetted = new Set<Attempt>();
  let isCutShort = false;

  async function noteHarm(attempt: Attempt): Promise<void> {
    const after = sitting.trials.filter(({ variant }) => variant === attempt.variant);
    attempt.harms = harmIn(sitting, answerable, (subject) => pairUp(subjects, subject, before, after));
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
  const edits = editsFor(
    sitting,
    target,
    before.filter(({ question }) => seen.includes(question)),
  );
  while (hasRoom()) {
    const { done, value: edit } = await edits.next();
    if (done) break;
    if (!edit.source || !keepsEveryRule(sitting.plan, edit.source)) continue;
    const variant = await sitting.variantFor(edit.kind, edit.source);
    const untaught = seen.filter((question) => !edit.taught.includes(question));
    const hasFailure = before.some(
      (trial) => untaught.includes(trial.question) && subjects.grade(target.rule, trial) === "fail",
    );
    const after = await sitting.ask(variant, hasFailure ? untaught : seen);
    const attempt: Attempt = { kind: edit.kind, variant, seen: total(pairUp(subjects, target.rule, before, after)) };
    attempts.push(attempt);
    await noteHarm(attempt);
    if (gainOf(attempt) >= 1 && hasFailure && (await isHarmless(attempt))) return { best: attempt, isCutShort };
    isCutShort ||= !hasRoom();
  }
  for (const attempt of attempts.filter((one) => gainOf(one) > 0).sort((a, b) => gainOf(b) - gainOf(a)))
    if (await isHarmless(attempt)) return { best: attempt, isCutShort };
  return { isCutShort: isCutShort || !hasRoom() };
}
