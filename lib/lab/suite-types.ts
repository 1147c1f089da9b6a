import type { Span } from "@/lib/text/sentences";

export interface Exchange {
  question: string;
  reply: string;
}

/** Replies that an `ask` or `not-ask` check must pass, and must fail. They set its judge's threshold. */
export interface Examples {
  pass: Exchange[];
  fail: Exchange[];
}

export const MAX_HISTORY = 100;

export interface PastMessage {
  role: "user" | "assistant";
  content: string;
}

/** An assertion in promptfoo's shape. `type` may begin with "not-". */
export interface Check {
  type: string;
  value?: unknown;
  /** The text of the rule that it tests. By default, its test's. */
  rule?: string;
  examples?: Examples;
}

export interface SuiteTest {
  question: string;
  checks: Check[];
  /** The text of the rule that it tests. */
  rule?: string;
  /** Sent before the question. */
  history?: PastMessage[];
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
  /** `embedded`, or `PROVIDER:MODEL`. By default the model that is tested judges too. */
  judge?: string;
  /** Applied to every test, before its own. */
  checks: Check[];
  tests: SuiteTest[];
}

export interface CheckResult extends Omit<Check, "examples"> {
  pass: boolean;
  /** What was measured, or why the judge decided so. */
  reason?: string;
  /** The words for which it failed, where code found them. */
  marks?: Span[];
  /** The judge's best guess, near its threshold. */
  unsure?: true;
  /** The judge ranks the examples the wrong way round, so its question may ask the opposite of what is meant. */
  reversed?: true;
  /** The author decided it. */
  byAuthor?: true;
}

/** Equal checks of different tests share one column in the results. */
export function checkKey({ type, value }: Check): string {
  return value === undefined ? type : `${type} ${typeof value === "string" ? value : JSON.stringify(value)}`;
}

export const isAsk = ({ type }: Check): boolean => type === "ask" || type === "not-ask";

export function isJudged(check: Check): boolean {
  return isAsk(check) || check.type.endsWith("llm-rubric");
}

export function messagesOf({ history = [], question }: SuiteTest): PastMessage[] {
  return [...history, { role: "user", content: question }];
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
