import type { ChatMessage, ToolCall, ToolDefinition } from "@/lib/prompt/messages";
import type { TokenCounter } from "@/lib/prompt/tokens";
import type { Adjustment } from "./adjustments";
import type { RequestBody } from "./protocols/body";
import type { TokenOdds } from "./protocols/logprobs";
import type { StatusEvent } from "./status";

/** The provider id of the model that runs on this machine. */
export const EMBEDDED = "embedded";
/** Its context, in tokens, where memory allows. */
export const EMBEDDED_CONTEXT = 8192;

export interface Usage {
  prompt: number;
  completion: number;
  /** Null means that the provider did not say, which is not the same as 0. */
  cached: number | null;
}

export type FinishReason = "stop" | "length" | "tool_calls" | "content_filter";

export const EFFORTS = ["none", "low", "medium", "high"] as const;
export type Effort = (typeof EFFORTS)[number];

/** When a model that can think does so. */
export type Thinks = "when-asked" | "by-default" | "always";

/** A call in one server's words. */
export interface Wording {
  body: RequestBody;
  adjustments: Adjustment[];
}

/** One model call, the same for every provider. It ends with `finish`, or throws. */
export type ModelEvent =
  | StatusEvent
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  | { type: "reclassify" }
  // The server refused the body, and this one is posted in its place.
  | ({ type: "reworded" } & Wording)
  | { type: "finish"; reason: FinishReason; usage: Usage | null; toolCalls: ToolCall[]; odds?: TokenOdds[] };

/** A request's own choice of model. What it leaves out comes from the settings. */
export interface ModelChoice {
  /** A preset id, or "embedded". */
  provider?: string;
  model?: string;
  /** In place of the sampling of Settings and config.yaml, also where this leaves a setting out. */
  defaults?: Sampling;
}

export interface Sampling {
  temperature?: number;
  max_tokens?: number;
  top_p?: number;
  /** Only as a model's own default: hosted providers refuse it. */
  top_k?: number;
  seed?: number;
  stop?: string | string[];
  presence_penalty?: number;
  frequency_penalty?: number;
}

export interface CallOptions extends Sampling {
  tools?: ToolDefinition[];
  tool_choice?: "auto" | "none" | "required" | { type: "function"; function: { name: string } };
  parallel_tool_calls?: boolean;
  response_format?: Record<string, unknown>;
  reasoning_effort?: Effort;
  /** Turns thinking off, unless an effort asks for it. */
  quick?: boolean;
  /** Asks for the odds of this many tokens at each place. Not every provider gives them. */
  top_logprobs?: number;
  /** `max_tokens` is never raised above this. */
  ceiling?: number;
}

/** What a refusal taught us about one model on one server. */
export interface Correction {
  /** The field, as the profile names it. */
  name: string;
  /** Its other name. Without one, the field is left out. */
  as?: string;
  /** Where only one value was at fault, or only one level of thinking ("" is the model's own), or only with tools. */
  value?: string;
  level?: string;
  withTools?: boolean;
  said: string;
}

/** A call that is ready to be sent: what it was made from, and its wording. */
export interface ModelCall extends Wording {
  messages: ChatMessage[];
  options: CallOptions;
  corrections: readonly Correction[];
  requester?: Requester;
}

/** What may be shown of a model: never its key. */
export interface ModelSummary {
  provider: string;
  model: string;
  /** Null for the embedded model, whose address is private. */
  baseUrl: string | null;
  source: "request" | "environment" | "settings" | "config" | "default";
  contextTokens: number | null;
}

/** Whose a request is. The embedded model keeps what it has read by this; no provider is told. */
export interface Requester {
  actorId: string;
  chatId?: string;
  /** Up to this place in the messages, other chats can have the same prompt. */
  personaEnd?: { message: number; character: number };
}

export interface Waiting {
  /** Waits for the model that was asked for, even while the tiny one answers others. */
  patient?: boolean;
}

export interface Connection {
  summary: ModelSummary;
  counter: TokenCounter;
  /** What applies to a request that sets none of its own. */
  defaults: Sampling;
  /** The reply limit that applies when a request sets none. */
  maxTokens: number | null;
  /** What the chat template adds when there is no system message, where that is known. */
  defaultSystem: string | null;
  /** Absent for a model that is not known to think. */
  thinks?: Thinks;
  /** Set for a model that is known not to take pictures. */
  isBlind?: true;
  prepare(messages: ChatMessage[], options: CallOptions): ModelCall;
  /** Posts the call's body. Throws an AppError on a fault, and the signal's reason once it is aborted. */
  stream(call: ModelCall, signal: AbortSignal): AsyncGenerator<ModelEvent, void>;
}

/** The `model` block of config.yaml, which has the last say after every other source. */
export interface ModelDefaults {
  provider?: string;
  model?: string;
  temperature?: number;
  max_tokens?: number;
}

export interface Models {
  describe(choice?: ModelChoice): Promise<ModelSummary>;
  /** Makes the model ready, which for the embedded one can mean a download. */
  connect(
    choice: ModelChoice | undefined,
    signal: AbortSignal,
    waiting?: Waiting,
  ): AsyncGenerator<StatusEvent, Connection>;
  /** For previews: never downloads or starts anything, and estimates tokens while the model is not running. */
  peek(choice?: ModelChoice): Promise<Omit<Connection, "stream">>;
}
