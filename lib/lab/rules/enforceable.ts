import { GUARD_LIMITS } from "@/lib/persona/guards";
import { decideEarly, passes } from "../checks";
import { findPattern } from "../checks/search";
import { examplesOf } from "../judge";
import { mapPaced } from "../pace";
import type { RulePlan, Trial } from "../run-types";
import { allChecks, type Check, checkKey, isAsk, isJudged, type Suite } from "../suite-types";
import type { Enforceable } from "./report-types";
import type { Subjects } from "./subjects";

const MOST_CHECKS = 20;
const MOST_REPLIES = 60;

/** What these demand is the answer to some question, and is seldom true of every reply. */
const DEMANDS_AN_ANSWER = /^(equals|i?contains(-any|-all)?|word|(not-)?is-refusal)$/;

/** Null where only a new call could tell. */
async function verdictOn(check: Check, { text, checks, ending }: Trial): Promise<boolean | null> {
  if (isJudged(check)) return checks.find((result) => checkKey(result) === checkKey(check))?.pass ?? null;
  if (ending === "stopped") return decideEarly([check], text)[0]?.pass ?? null;
  return passes(
    check,
    text,
    () => Promise.reject(),
    async (pattern) => findPattern(text, pattern) !== undefined,
  );
}

/** With the examples that the test set has now, since the author's verdicts come after the run. */
function asGuardCheck({ type, value }: Check, suites: Suite[]): Check {
  const check = { type, value };
  const suite = suites.find((one) => allChecks(one).some((other) => checkKey(other) === checkKey(check)));
  if (!suite || !isAsk(check)) return check;
  const { pass, fail } = examplesOf(suite, check);
  const newest = -GUARD_LIMITS.examplesOnASide;
  return pass.length + fail.length > 0
    ? { ...check, examples: { pass: pass.slice(newest), fail: fail.slice(newest) } }
    : check;
}

/** A rule's checks, tried on the replies to every rule's tests, since a guard meets every reply. */
export async function enforceableOf(
  {
    plan,
    trials,
    subjects,
    current,
  }: { plan: RulePlan; trials: readonly Trial[]; subjects: Subjects; current?: Suite },
  rule: number,
): Promise<Enforceable> {
  const isOwn = ({ question }: Trial): number => Number(subjects.tests(rule, question));
  const recent = trials
    .filter(({ variant, text, ending }) => variant === 0 && text.trim() && ending !== "fault")
    .sort((a, b) => a.sample - b.sample || isOwn(b) - isOwn(a))
    .slice(0, MOST_REPLIES);
  const tests = subjects.testsOf(rule);
  const used = new Map<string, Check[]>();
  for (const check of tests.flatMap((test) => subjects.checksFor(rule, test)))
    used.set(checkKey(check), [...(used.get(checkKey(check)) ?? []), check]);
  const commonest = [...used.values()].sort((a, b) => b.length - a.length).slice(0, MOST_CHECKS);
  const checks: Enforceable["checks"] = [];
  for (const [first, ...others] of commonest) {
    if (!first) continue;
    const check = asGuardCheck(first, current ? [current, plan.suite] : [plan.suite]);
    const isNarrow = DEMANDS_AN_ANSWER.test(check.type) || (others.length === 0 && tests.length > 1);
    // One slow search is enough to wait for.
    const verdicts = await mapPaced(recent, (trial) => verdictOn(check, trial)).catch(() => recent.map(() => null));
    checks.push({ check, isNarrow, verdicts });
  }
  return {
    checks,
    replies: recent.map(({ question, text }) => ({ asked: plan.suite.tests[question]?.question ?? "", text })),
  };
}
