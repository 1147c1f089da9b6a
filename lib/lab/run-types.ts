import type { Frozen } from "@/lib/agent/frozen";
import type { WireError } from "@/lib/errors";
import type { Adjustment } from "@/lib/model/adjustments";
import type { Effort, ModelChoice, Sampling } from "@/lib/model/types";
import type { CheckDesign, FixDesign, ShortenDesign, Splice } from "./rules/plan-types";
import type { Interval, Tally } from "./statistics";
import type { Check, CheckResult, Suite } from "./suite-types";

/** One thing to try. A persona's text is copied in, so that a later edit changes neither the run nor its record. */
export interface Variant {
  /** `none` or a persona's id in Effect; `full`, `none`, `without:ID`, `only:ID`; `pinned`, `trimmed`, `none`. */
  id: string;
  persona: {
    /** Of a published one, `ID@published`. Its release is in the plan's `frozen`. */
    id: string;
    name: string;
    version: string;
    source: string;
    origin: "saved" | "draft" | "past" | "published";
  } | null;
  model: ModelChoice | undefined;
  modelName: string;
  /** The model's sampling, from Settings, config.yaml and its publisher. The run's own goes over it. */
  defaults?: Sampling;
  omit?: string[];
  /** In a run by rule, in place of a persona: its text is the first variant's, with this change. */
  change?: Splice;
}

export interface JudgeChoice {
  model: ModelChoice;
  modelName: string;
}

export interface MeasuredSection {
  id: string;
  title: string;
  tokens: number;
}

/** What the plan of every kind of experiment has. Version 1 has no `frozen` and no `defaults`. */
export interface CommonPlan {
  version: 1 | 2;
  suite: Suite;
  /** Of each question; in Drift, the number of conversations. */
  samples: number;
  variants: Variant[];
  /** Without one, the first variant's model judges. */
  judge?: JudgeChoice;
  /** What the run itself asked for. */
  sampling: Sampling & { reasoning_effort?: Effort };
  /** Thinking is off unless an effort asks for it, as in a lesson. */
  quick?: boolean;
  concurrency: number;
  /** `at` is the time that every turn is told. */
  frozen?: Frozen & { at: number };
  /** Stated before it starts. Prompt tokens are counted, and reply tokens are a guess. */
  estimate: { calls: number; promptTokens: number; replyTokens: number };
}

export interface EffectPlan extends CommonPlan {
  experiment: "effect";
}

export interface SectionsPlan extends CommonPlan {
  experiment: "sections";
  sections: MeasuredSection[];
}

export interface DriftPlan extends CommonPlan {
  experiment: "drift";
  /** `keep` is how many past rounds the history holds; `chatter` is what the conversation talks about. */
  drift: { rounds: number; keep: number; chatter: string[] };
}

export type CheckPlan = CommonPlan & CheckDesign;
export type FixPlan = CommonPlan & FixDesign;
export type ShortenPlan = CommonPlan & ShortenDesign;

/** Its calls are all known before it starts. */
export type FixedPlan = EffectPlan | SectionsPlan | DriftPlan;
/** It chooses each call by the replies so far, and makes `estimate.calls` at most. */
export type RulePlan = CheckPlan | FixPlan | ShortenPlan;
/** All that decides a run. It is stored with it. */
export type RunPlan = FixedPlan | RulePlan;

export const isRulePlan = (plan: RunPlan): plan is RulePlan => "rules" in plan;

export type ExperimentKind = RunPlan["experiment"];

/** A call's place in its run. */
export interface Slot {
  variant: number;
  question: number;
  sample: number;
  /** In a conversation, from 1. */
  round?: number;
  /** It moves a conversation on, and is not checked. */
  everyday?: true;
}

/** One reply. Only `pass` and `fail` are in a rate. */
export interface Trial extends Slot {
  /**
   * `cut` and `filtered` ended early with the checks undecided. `unchecked` has no checks, or waits for its judge.
   * `chatter` is an everyday turn that went well. Only an `error` is asked again.
   */
  status: "pass" | "fail" | "cut" | "filtered" | "error" | "unchecked" | "chatter";
  text: string;
  /** Why the text is not a whole reply: the reply limit, the provider's filter, a fault, or that it had failed. */
  ending?: "limit" | "filter" | "fault" | "stopped";
  /** Of a reply that ended early, only those that its text decides. */
  checks: CheckResult[];
  /** The judge's calls are not in these. */
  promptTokens: number;
  replyTokens: number;
  error?: string;
  /** `error` in Chinese. Version 1 has none. */
  errorZh?: string;
  /** The settings that did not hold for this reply. */
  unapplied?: Adjustment[];
  /** Rounds of its history that did not fit into the request. */
  droppedRounds?: number;
}

export type RunStatus = "running" | "done" | "cancelled" | "failed";

export interface RunState {
  id: string;
  createdAt: number;
  status: RunStatus;
  /** It is `running`, but no process works on it until one takes it up. */
  interrupted?: true;
  /** Why it failed. */
  error?: WireError;
}

export interface RunSummary extends RunState {
  plan: RunPlan;
  progress: { done: number; total: number };
}

export type PersonaMark = Omit<NonNullable<Variant["persona"]>, "source">;

/** The persona that a run measured, as things stand now. */
export interface Subject {
  /** It follows a rename, and is null where there is no such file. */
  id: string | null;
  /** At the time of the run. */
  name: string;
  /** The place of the measured text in the persona's history, from 1. */
  version?: number;
  /** The text has never been saved. */
  draft?: true;
  /** It ran as it was published. */
  published?: true;
  deleted?: true;
}

/** `Subject.version`, by a text's hash. */
export type VersionNumbers = Record<string, number | undefined>;

/** A run as a list shows it. */
export interface RunListing extends RunState {
  experiment: ExperimentKind;
  suite: string;
  modelName: string;
  /** The id of the persona that was measured. */
  persona: string | null;
  subject?: Subject;
  /** That persona's pass rate, once the run is finished. Scores of one `series` can be compared. */
  score?: Tally & { value: number; series: string };
  /** While it runs. */
  progress?: RunSummary["progress"];
}

export interface RunPage {
  runs: RunListing[];
  /** Given as `after`, it brings the older ones. */
  next: string | null;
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

/** Between a variant of one run and one of another. */
export interface RunDifference extends Omit<Difference, "verdict"> {
  /** `incomparable`: no question had the same checks in both. */
  verdict: Difference["verdict"] | "incomparable";
  /** One sentence for each thing that was not the same on the two sides. */
  changes: string[];
}

/** A rate is null while no reply has been judged. */
export interface VariantResult {
  id: string;
  rate: Rate | null;
  errors: number;
  cut: number;
  filtered: number;
  unchecked: number;
  /** Replies whose request held less history than the experiment gave it. */
  shortened: number;
  /** Replies that passed or failed on a verdict of which the judge was unsure. */
  unsure?: number;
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

/** A run as its page shows it. */
export interface RunView extends RunDetail {
  /** A few of the measured setup's failed replies. */
  failures: Trial[];
  subject?: Subject;
  versions: VersionNumbers;
}
