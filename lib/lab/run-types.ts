import type { WireError } from "@/lib/errors";
import type { Adjustment } from "@/lib/model/adjustments";
import type { Effort, ModelChoice, Sampling } from "@/lib/model/types";
import type { Interval, Tally } from "./statistics";
import type { Check, CheckResult, Suite } from "./suite-types";

export type Experiment = "effect" | "sections" | "drift";

/** One thing to try. A persona's text is copied in, so that a later edit changes neither the run nor its record. */
export interface Variant {
  /** `none` or a persona's id in Effect; `full`, `none`, `without:ID`, `only:ID`; `pinned`, `trimmed`, `none`. */
  id: string;
  persona: { id: string; name: string; version: string; source: string; origin: "saved" | "draft" | "past" } | null;
  model: ModelChoice | undefined;
  modelName: string;
  omit?: string[];
}

export interface MeasuredSection {
  id: string;
  title: string;
  tokens: number;
}

/** All that decides a run. It is stored with it. */
export interface RunPlan {
  version: 1;
  experiment: Experiment;
  suite: Suite;
  /** Of each question; in Drift, the number of conversations. */
  samples: number;
  variants: Variant[];
  sampling: Sampling & { reasoning_effort?: Effort };
  /** Thinking is off unless an effort asks for it, as in a lesson. */
  quick?: boolean;
  concurrency: number;
  sections?: MeasuredSection[];
  /** `keep` is how many past rounds the history holds; `chatter` is what the conversation talks about. */
  drift?: { rounds: number; keep: number; chatter: string[] };
  /** Stated before it starts. Prompt tokens are counted, and reply tokens are a guess. */
  estimate: { calls: number; promptTokens: number; replyTokens: number };
}

/** One reply. `cut` ended early, at its limit or with its stream. Neither it nor an `error` is a failure. */
export interface Trial {
  variant: number;
  question: number;
  sample: number;
  /** In Drift, from 1. */
  round?: number;
  /** `chatter` moves a Drift conversation on, and is not checked. */
  status: "pass" | "fail" | "cut" | "error" | "unchecked" | "chatter";
  text: string;
  checks: CheckResult[];
  /** The judge's calls are not in these. */
  promptTokens: number;
  replyTokens: number;
  error?: string;
  /** The settings that did not hold for this reply. */
  unapplied?: Adjustment[];
}

export type RunStatus = "running" | "done" | "cancelled" | "failed";

export interface RunSummary {
  id: string;
  createdAt: number;
  status: RunStatus;
  /** Why it failed. */
  error?: WireError;
  plan: RunPlan;
  progress: { done: number; total: number };
}

export interface Rate extends Interval, Tally {
  questions: number;
}

export interface Difference extends Interval {
  from: string;
  to: string;
  questions: number;
  /** `unclear` is "not enough evidence": the interval holds zero. */
  verdict: "higher" | "lower" | "unclear";
}

/** A rate is null while no reply has been judged. */
export interface VariantResult {
  id: string;
  rate: Rate | null;
  errors: number;
  cut: number;
  /** Means for each reply. */
  words: number;
  promptTokens: number;
  replyTokens: number;
  /** The settings that did not hold for some of its replies, and for how many. */
  unapplied: (Adjustment & { replies: number })[];
  byQuestion: Tally[];
  /** In the order of `Results.checks`. */
  byCheck: (Rate | null)[];
  /** In Drift. The conversation is the unit. */
  byRound?: (Rate | null)[];
}

/** What a section adds: to the rest of the persona (`without:ID` → `full`), and to nothing (`none` → `only:ID`). */
export interface SectionEffect {
  removed: Difference | null;
  alone: Difference | null;
}

export interface SectionResult extends MeasuredSection {
  /** On passing all checks. */
  overall: SectionEffect;
  byCheck: SectionEffect[];
  /** Some interval of this row excludes zero. With so many cells that is a lead to confirm, not a proof. */
  matters: boolean;
}

export interface Results {
  checks: Check[];
  variants: VariantResult[];
  /** Every pair in Effect and, at the last round, in Drift; `none` → `full` in Sections. */
  differences: Difference[];
  sections?: SectionResult[];
}

export interface RunDetail extends RunSummary {
  results: Results;
}
