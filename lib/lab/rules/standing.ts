import type { RulePlan, Trial } from "../run-types";
import { onOneLine } from "./find";
import type { Grade, Subjects } from "./subjects";

export type RuleStatus = "breaks" | "holds" | "unneeded" | "untested";
export type Grades = Record<Grade, number>;

/** How one rule stands, on the replies so far. */
export interface Standing {
  /** Its place among the persona's rules. */
  rule: number;
  line: number;
  text: string;
  status: RuleStatus;
  /** It `holds` on its replies so far, but whether it is needed is not known. */
  unsettled?: true;
  tests: number;
  with: Grades;
  /** Asked only where no reply fails with it, and only up to the first failure. */
  without: Grades;
  /** Verdicts of the judge that are near its threshold. */
  unsure: number;
}

export const withoutId = (...rules: number[]): string => `without:${rules.join("+")}`;
export const countOf = ({ pass, fail, undecided, error }: Grades): number => pass + fail + undecided + error;

/** The replies to a rule's tests, with the persona and without that rule. */
export function repliesOn(plan: RulePlan, subjects: Subjects, trials: readonly Trial[], rule: number) {
  const lacking = plan.variants.findIndex(({ id }) => id === withoutId(rule));
  const own = trials.filter(({ question, sample }) => sample < plan.samples && subjects.tests(rule, question));
  return {
    with: own.filter(({ variant }) => variant === 0),
    without: own.filter(({ variant }) => variant === lacking),
  };
}

function statusOf(own: Grades, lacking: Grades, expected: number): Pick<Standing, "status" | "unsettled"> {
  if (own.fail > 0) return { status: "breaks" };
  if (own.pass === 0) return { status: "untested" };
  if (lacking.fail > 0) return { status: "holds" };
  const isWhole = (grades: Grades): boolean => countOf(grades) === expected && grades.error === 0;
  return isWhole(own) && isWhole(lacking) && lacking.pass >= own.pass
    ? { status: "unneeded" }
    : { status: "holds", unsettled: true };
}

export function standingOf(plan: RulePlan, subjects: Subjects, trials: readonly Trial[], rule: number): Standing {
  const { line = 0, text = "" } = plan.rules[rule] ?? {};
  const tests = subjects.testsOf(rule).length;
  const replies = repliesOn(plan, subjects, tests > 0 ? trials : [], rule);
  const graded = (some: Trial[]): Grades => {
    const grades = { pass: 0, fail: 0, undecided: 0, error: 0 };
    for (const trial of some) grades[subjects.grade(rule, trial)]++;
    return grades;
  };
  const [own, lacking] = [graded(replies.with), graded(replies.without)];
  return {
    rule,
    line,
    text: onOneLine(text),
    ...statusOf(own, lacking, tests * plan.samples),
    tests,
    with: own,
    without: lacking,
    unsure: replies.with.flatMap((trial) => subjects.resultsFor(rule, trial)).filter(({ unsure }) => unsure).length,
  };
}
