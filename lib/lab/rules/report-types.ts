import type { Bilingual } from "@/lib/text/locale";
import type { CommonPlan, RunSummary, Trial } from "../run-types";
import type { Check, PastMessage } from "../suite-types";
import type { Attempt, Cut, FixEnding, Proof, RuleDesign, RuleKind } from "./plan-types";
import type { Standing } from "./standing";
import type { Agreement } from "./verdicts";

/** A reply with what it answers. Its `checks` are those of one rule. */
export interface Shown extends Trial {
  asked: string;
  history?: PastMessage[];
}

export interface SideBySide {
  rule: number;
  before: Shown;
  after: Shown;
}

export interface Changes {
  /** The text and the model of the earlier check. */
  source: string;
  model: string;
  /** Tests that both checks have a verdict on. */
  compared: number;
  fixed: number;
  broke: number;
  /** The first of them. */
  replies: SideBySide[];
}

export interface FixFindings {
  rule?: number;
  ending?: FixEnding;
  attempts: Attempt[];
  proof?: Proof;
  /** How many of the rule's tests the search had, and how many were kept from it. */
  tests?: { seen: number; unseen: number };
  /** To the unseen tests. */
  replies: SideBySide[];
}

/** A run by rule at any stage, as the editor, the Lab and the commands show it. */
export interface RuleReport extends Omit<RunSummary, "plan">, Pick<RuleDesign, "suiteVersion" | "duration"> {
  experiment: RuleKind;
  persona: string;
  model: string;
  suite: string;
  /** The text that was given. */
  checked: string;
  /** What a fix or a shortening proposes, or the same text. */
  source: string;
  rules: (Standing & { from: number; to: number })[];
  remarks: Bilingual[];
  /** Calls that failed, which a resume makes again. */
  errors: number;
  /** Where a check of the test set needs a judge. */
  agreement?: Agreement;
  changes?: Changes;
  fix?: FixFindings;
  cuts?: Cut[];
  tokens?: { before: number; after: number };
}

/** What a guard could enforce of one rule. */
export interface Enforceable {
  checks: {
    check: Check;
    /** It may suit only its own test's question. */
    isNarrow: boolean;
    /** Whether each of `replies` passes it, where that is known. */
    verdicts: (boolean | null)[];
  }[];
  replies: { asked: string; text: string }[];
}

export interface RuleReplies {
  with: Shown[];
  without: Shown[];
  /** Where one rule of a check was asked for, and the check is not running. */
  enforceable?: Enforceable;
}

/** What a run would take. */
export interface RuleCost extends Pick<RuleDesign, "duration">, Pick<CommonPlan, "estimate"> {
  rules: number;
  newTests: number;
}
