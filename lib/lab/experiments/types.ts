import type { RequestEvent } from "@/lib/agent/events";
import type { ChatMessage } from "@/lib/prompt/messages";
import type { Bilingual, Locale } from "@/lib/text/locale";
import type { Config } from "@/lib/workspace/config";
import type { CommonPlan, FixedPlan, Rate, Results, RunPlan, Slot, Variant } from "../run-types";
import type { Suite } from "../suite-types";
import type { Tallies } from "../tallies";

// An experiment is pure, and the browser loads it too. What it needs of the server is handed in.

/** What a plan is made from. */
export interface Brief {
  suite: Suite;
  config: Config;
  request: { samples?: number; rounds: number; keep: number };
  /** Those that were asked for, or else no persona and the suite's. */
  variants(): Promise<Variant[]>;
  /** The first that was asked for, or else the suite's persona. It refuses one that has no persona. */
  subject(): Promise<Variant>;
  preview(variant: Variant): Promise<RequestEvent>;
  /** A file of `prompt/`, in the language of the suite. */
  wording(name: string): string;
}

/** The part of a plan that its experiment decides. */
export type Design<Plan extends FixedPlan> = Plan extends unknown
  ? Omit<Plan, Exclude<keyof CommonPlan, "samples" | "variants">>
  : never;

/** What each variant is asked. */
export interface Workload {
  /** How often each question of the suite is, in their order. */
  times: number[];
  /** Calls that are not checked. */
  everyday: number;
  /** Past rounds in a typical request. */
  history: number;
}

/** It has memories and files of its own. A call that an earlier attempt finished is not made again. */
export interface Conversation {
  /** Asks the slot's question and checks the reply, in a copy that the conversation knows nothing of. */
  probe(slot: Slot, variant: Variant, history: ChatMessage[]): Promise<void>;
  /** Gives the reply, or undefined after an error. */
  say(slot: Slot, variant: Variant, messages: ChatMessage[]): Promise<string | undefined>;
}

/** One sample of one variant. It starts with no memories and no files. */
export interface Job {
  slot: Slot;
  play(conversation: Conversation): Promise<void>;
}

export interface Table {
  title?: string;
  head: string[];
  rows: (string | number | Rate | null)[][];
}

export interface Experiment<Plan extends RunPlan> {
  name: Bilingual;
  /** The question that it answers. */
  purpose: Bilingual;
  /** What one observation is, in its statistics. */
  unit: "question" | "sample";
  /** Adds its own findings to the figures of each variant. */
  analyse(plan: Plan, figures: Omit<Results, "differences">, talliesOf: (id: string) => Tallies): Promise<Results>;
  describeSize(plan: Plan): Bilingual;
  /** For a variant that its persona's name does not tell. */
  nameVariant?(variant: Variant, sectionName: (id: string) => string): Bilingual | undefined;
  /** What a reader must know of this plan. */
  caveats?(plan: Plan): Bilingual[];
  /** Its own findings, for the HTML report. */
  tables?(plan: Plan, results: Results, names: { variant(id: string): string; locale: Locale }): Table[];
}

/** One whose calls are all known before it starts. */
export interface FixedExperiment<Plan extends FixedPlan> extends Experiment<Plan> {
  /** Otherwise it makes its variants from one. */
  takesVariants: boolean;
  /** The fields of a request that only it reads. */
  settings: readonly ("rounds" | "keep")[];
  /** Throws where the run could not answer its question. */
  design(brief: Brief): Promise<Design<Plan>>;
  workload(plan: Plan): Workload;
  /** Samples go outermost and variants innermost, so that a run that is stopped early is still a fair one. */
  jobs(plan: Plan): Iterable<Job>;
}
