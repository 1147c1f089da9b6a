/** An assertion in promptfoo's shape. `type` may begin with "not-". */
export interface Check {
  type: string;
  value?: unknown;
}

export interface SuiteTest {
  question: string;
  checks: Check[];
  /** In a class's challenge, students see whether it passed, but not the question. */
  hidden?: boolean;
}

export interface Suite {
  name: string;
  description: string;
  persona: string;
  samples: number;
  /** The pass rate, from 0 to 1, below which `soulscope test` fails. */
  threshold: number | null;
  /** Applied to every test, before its own. */
  checks: Check[];
  tests: SuiteTest[];
}

export interface CheckResult extends Check {
  pass: boolean;
  /** What was measured, or why the judge decided so. */
  reason?: string;
}

/** Equal checks of different tests share one column in the results. */
export function checkKey({ type, value }: Check): string {
  return value === undefined ? type : `${type} ${typeof value === "string" ? value : JSON.stringify(value)}`;
}

export function isJudged({ type }: Check): boolean {
  return type.endsWith("llm-rubric");
}

export function checksFor(suite: Suite, question: number): Check[] {
  return [...suite.checks, ...(suite.tests[question]?.checks ?? [])];
}

export function hasChecks(suite: Suite, test: SuiteTest): boolean {
  return suite.checks.length + test.checks.length > 0;
}

export function allChecks(suite: Suite): Check[] {
  return [...suite.checks, ...suite.tests.flatMap(({ checks }) => checks)];
}
