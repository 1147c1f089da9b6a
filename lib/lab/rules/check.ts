import type { CheckPlan, Trial } from "../run-types";
import { isJudged } from "../suite-types";
import type { Sitting } from "./sitting";
import { standingOf, withoutId } from "./standing";
import { sourceOf, withoutRules } from "./texts";
import { addWrittenTests } from "./written-tests";

/** Rule by rule, and first what code decides, which is quicker and surer. */
export function askAsWritten(sitting: Sitting, questions: readonly number[]): Promise<Trial[]> {
  const needsJudge = (question: number): number => Number(sitting.subjects.everyCheck(question).some(isJudged));
  return sitting.ask(
    0,
    questions.toSorted((a, b) => needsJudge(a) - needsJudge(b)),
  );
}

/** For each rule that no reply breaks, looks for one reply that fails without it. */
export async function askWithoutEach(sitting: Sitting): Promise<void> {
  const { plan, subjects, trials } = sitting;
  for (const rule of subjects.rules) {
    if (standingOf(plan, subjects, trials, rule).status !== "holds") continue;
    const variant = await sitting.variantFor(
      withoutId(rule),
      withoutRules(sourceOf(plan), plan.rules.slice(rule, rule + 1)),
    );
    const until = (trial: Trial): boolean => subjects.grade(rule, trial) === "fail";
    await sitting.ask(variant, subjects.testsOf(rule), { only: rule, until });
  }
}

export async function playCheck(sitting: Sitting<CheckPlan>): Promise<void> {
  const named = (): number[] => sitting.subjects.testsOf(...sitting.subjects.rules);
  const first = new Set(named());
  await askAsWritten(sitting, [...first]);
  await addWrittenTests(sitting);
  await askAsWritten(
    sitting,
    named().filter((question) => !first.has(question)),
  );
  await askWithoutEach(sitting);
}
