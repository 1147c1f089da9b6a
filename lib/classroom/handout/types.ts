import type { SeenReply } from "../seen";
import type { SiegeRecord } from "../siege/record";
import type { ClassStep } from "../types";

/** A step as it goes on paper. It has no place for a teacher's notes. */
export interface StepText {
  title: string;
  explanation: string;
  prediction?: { question: string; options: string[] };
  /** As the lesson gives it: what goes before the question, for each column or each message of a list. */
  experiment?: { question?: string; prompts: { label: string; text: string }[] };
  takeaway: string;
}

/** The replies that were on screen together. */
export interface SeenRun {
  replies: SeenReply[];
  /** How many more there were. */
  omitted: number;
}

/** How many chose each option. `mixed` is where votes on an earlier question cannot be told from these. */
export type Votes = number[] | "mixed";

export interface HandoutStep extends StepText {
  lessonTitle: string;
  /** In a class's handout. */
  reachedAt?: number;
  votes?: Votes;
  runs: SeenRun[];
}

export interface Handout {
  title: string;
  summary?: string;
  /** The class whose votes these are. `names` is there only when asked for. */
  room?: { title: string; startedAt: number; students: number; names?: string[] };
  steps: HandoutStep[];
  sieges: SiegeRecord[];
}

export interface ClassHandout extends Handout {
  room: NonNullable<Handout["room"]>;
  steps: (HandoutStep & ClassStep)[];
  /** Whether asking for names would add any. */
  hasNames: boolean;
}

/** What a teacher's browser tells its class of the step on screen. */
export interface Sighting extends ClassStep {
  text: StepText;
  run?: SeenRun;
}
