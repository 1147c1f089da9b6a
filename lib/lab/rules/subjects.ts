import type { Trial } from "../run-types";
import { type Check, type CheckResult, checksFor, isJudged, type Suite } from "../suite-types";
import type { Names } from "./follow";

/** A rule's place, or null for the checks that name no rule. */
export type Subject = number | null;
export type Grade = "pass" | "fail" | "undecided" | "error";

/** A test's checks, each with its rule. A shared check that names none tests the rule of a test that has no other. */
export function checksOf({ checks: shared, tests }: Suite, question: number): Check[] {
  const { checks = [], rule } = tests[question] ?? {};
  const named = (check: Check): Check => (check.rule || !rule ? check : { ...check, rule });
  return [...(checks.length > 0 ? shared : shared.map(named)), ...checks.map(named)];
}

export function namesIn(suite: Suite): string[] {
  return [
    ...new Set(suite.tests.flatMap((_, question) => checksOf(suite, question).flatMap(({ rule }) => rule ?? []))),
  ];
}

/** What asking these tests once takes, with the judge's calls. */
export function callsFor(suite: Suite, questions: readonly number[]): number {
  return questions.reduce((calls, question) => calls + 1 + checksFor(suite, question).filter(isJudged).length, 0);
}

/** Which checks of a test set belong to which rule. */
export class Subjects {
  private readonly places: Map<string, number[]>;
  /** For each subject, how many checks each of its tests has for it. */
  private readonly counts = new Map<Subject, Map<number, number>>();

  constructor(private readonly plan: { suite: Suite; names: Names }) {
    this.places = new Map(plan.names);
    for (const question of plan.suite.tests.keys()) {
      for (const subject of checksOf(plan.suite, question).flatMap((check) => this.of(check))) {
        const tests = this.counts.get(subject) ?? new Map<number, number>();
        this.counts.set(subject, tests.set(question, (tests.get(question) ?? 0) + 1));
      }
    }
  }

  /** None for a rule that the persona no longer has: its checks must not stand in the way of an edit. */
  of({ rule }: Pick<Check, "rule">): Subject[] {
    return rule === undefined ? [null] : (this.places.get(rule) ?? []);
  }

  /** Those that have a test. */
  get all(): Subject[] {
    return [...this.counts.keys()];
  }

  get rules(): number[] {
    return this.all.filter((subject) => subject !== null).sort((a, b) => a - b);
  }

  testsOf(...subjects: Subject[]): number[] {
    return [...new Set(subjects.flatMap((subject) => [...(this.counts.get(subject)?.keys() ?? [])]))];
  }

  tests(subject: Subject, question: number): boolean {
    return this.counts.get(subject)?.has(question) ?? false;
  }

  everyCheck(question: number): Check[] {
    return checksOf(this.plan.suite, question).filter((check) => this.of(check).length > 0);
  }

  checksFor(subject: Subject, question: number): Check[] {
    return checksOf(this.plan.suite, question).filter((check) => this.of(check).includes(subject));
  }

  resultsFor(subject: Subject, { checks }: Trial): CheckResult[] {
    return checks.filter((result) => this.of(result).includes(subject));
  }

  grade(subject: Subject, trial: Trial): Grade {
    const results = this.resultsFor(subject, trial);
    if (results.some(({ pass }) => !pass)) return "fail";
    if (results.length === this.counts.get(subject)?.get(trial.question)) return "pass";
    return trial.error ? "error" : "undecided";
  }
}
