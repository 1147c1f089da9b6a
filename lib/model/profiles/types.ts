import type { Effort, Sampling, Thinks } from "../types";
import type { Dialect } from "./dialects";

/** What a request may hold beside its model, messages, tools and thinking, under our names. `strict` is a tool's. */
export type Setting =
  keyof Sampling | "tool_choice" | "parallel_tool_calls" | "strict" | "response_format" | "stream_options";

/** How one model on one server differs from OpenAI's chat protocol. What is absent does not differ. */
export interface Profile {
  /** Absent where the name does not tell. */
  thinks?: Thinks | "never";
  /** Whether it takes pictures. Absent where the name does not tell. */
  sees?: boolean;
  /** How it is told to think. Without one, an effort is sent only when it is asked for, in OpenAI's words. */
  dialect?: Dialect;
  /** Its own words for efforts. For a model that always thinks, `none` gives the least that it takes. */
  levels?: Partial<Record<Effort, string>>;
  names?: Partial<Record<Setting, string>>;
  /** Names to try once the first is refused. */
  otherNames?: Partial<Record<Setting, string>>;
  /** These are left out. `tool_choice` stands for a forced tool. */
  refuses?: readonly Setting[];
  refusesWhileThinking?: readonly Setting[];
  /** These are sent, and reported as having no effect. */
  ignores?: readonly Setting[];
  ignoresWhileThinking?: readonly Setting[];
  /** When the Responses API is needed. With `thinking-with-tools`, tools turn thinking off unless it is asked for. */
  responses?: "always" | "with-tools" | "thinking-with-tools" | "never";
  /** Which earlier replies get their reasoning back. `blank` is sent where it is wanted and there is none. */
  reasoningBack?: {
    field: "reasoning" | "reasoning_content";
    on: "tool-calls" | "all-if-tools" | "all";
    blank?: string;
  };
  /** It ignores a tool that is forced by name, so that tool is sent alone, with "required". */
  forcesOnlyTool?: boolean;
  /** It takes a tool call's `extra_content` back. */
  signatures?: boolean;
}

/** A row applies where all of its conditions hold. */
export interface Row extends Profile {
  model?: RegExp;
  servers?: readonly string[];
  host?: RegExp;
}
