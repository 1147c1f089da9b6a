import type { Bilingual } from "@/lib/text/locale";
import type { Rule } from "./find";
import type { Names } from "./follow";

// What the runs that work rule by rule add to a plan. Their plans grow as they go, with tests, variants and findings.

export const RULE_KINDS = ["check", "fix", "shorten"] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export const isRuleKind = (kind: string): boolean => RULE_KINDS.some((known) => known === kind);

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

export interface RuleDesign {
  /** Of the first variant's text. Everything else names a rule by its place here. */
  rules: Rule[];
  names: Names;
  /** Of the test set's file, when this run last read or wrote it. Null where there was none. */
  suiteVersion: string | null;
  /** Steps that could not be done, and what else a reader must know. */
  remarks: Bilingual[];
  /** How long its `estimate.calls` would take. Without `timed`, this model has not been timed yet. */
  duration: { seconds: number; timed: boolean };
}

export interface CheckDesign extends RuleDesign {
  experiment: "check";
  /** Rules for which the model is still to write tests. */
  unwritten: number[];
  /** Rules for which the next check is to propose tests, since this one did not, or could not save them. */
  owed?: number[];
  /** The last finished check of another text or model. */
  previous?: string;
}

/** Replies to the same tests, before an edit and after it. Those that erred, or could not be judged before it, are left out. */
export interface Pairs {
  judged: number;
  before: number;
  after: number;
}

export type EditKind = "moved" | "spelt-out" | "reminder" | "examples" | "examples-reminder" | "model" | "repaired";

export interface Attempt {
  kind: EditKind;
  variant: number;
  /** On the searched tests, without those that became its examples. */
  seen: Pairs;
  /** The rule that it damaged, or null for tests that name none. */
  harms?: number | null;
  /** The tests that became its examples. */
  taught?: number[];
}

export type FixEnding =
  "fixed" | "not-broken" | "not-judged" | "too-few" | "no-gain" | "unproven" | "harmful" | "budget";

export interface Proof {
  variant: number;
  unseen: Pairs;
  /** Null stands for the tests that name no rule. */
  others: (Pairs & { rule: number | null })[];
  tokens: { before: number; after: number };
}

export interface FixDesign extends RuleDesign {
  experiment: "fix";
  /** Without one, it takes the rule that breaks most. */
  rule?: number;
  /** The rule's tests, by their places. The search never sees `unseen`. */
  split?: { seen: number[]; unseen: number[] };
  attempts: Attempt[];
  proof?: Proof;
  ending?: FixEnding;
}

export interface Cut {
  rule: number;
  tokens: number;
  /** It stays: without it and the cuts before it, a reply failed this rule, or (null) a test that names none. */
  neededFor?: number | null;
  /** It stays, since a call failed or the calls ran out. */
  unproven?: true;
}

export const isAccepted = (cut: Cut): boolean => cut.neededFor === undefined && !cut.unproven;

export interface ShortenDesign extends RuleDesign {
  experiment: "shorten";
  cuts?: Cut[];
  tokens?: { before: number; after: number };
}
