import type { WireError } from "@/lib/http/errors";
import type { StatusEvent } from "@/lib/model/status";
import type { ChatMessage } from "@/lib/prompt/messages";
import type { TokenCounter } from "@/lib/prompt/tokens";
import type { Locale } from "@/lib/text/locale";

export interface EmbeddedModelInfo {
  /** A hub repository, `repository/file.gguf`, or a local path. */
  id: string;
  name: string;
  role: "default" | "better" | "tiny" | "custom";
  /** The size of the download, where it is known. */
  bytes: number | null;
  ready: boolean;
  /** False for a user's own file, which we never delete. */
  removable: boolean;
}

export interface EmbeddedState {
  /** The model that the next message would use. */
  current: EmbeddedModelInfo;
  /** SOULSCOPE_EMBEDDED_MODEL names it, so the settings page cannot change it. */
  fixedByEnvironment: boolean;
  models: EmbeddedModelInfo[];
  /** The download, check, conversion or load that is under way. */
  activity: StatusEvent | null;
  /** Why the tiny model stands in for the default. */
  fallbackReason: string | null;
  /** Why the last attempt to get a model failed. */
  error: WireError | null;
}

/** One token, or the few that make up a character. */
export interface ScoredPiece {
  text: string;
  logProbability: number;
}

/** A running child process, to be called through the `openai` client like any provider. */
export interface EmbeddedEndpoint {
  baseUrl: string;
  apiKey: string;
  model: EmbeddedModelInfo;
  contextTokens: number;
  /** A reply limit that suits this model, for requests that set none. */
  maxTokens: number;
  defaultSystem: string | null;
  counter: TokenCounter;
  /** How likely the model finds each piece of `text`, as its reply to `messages`. No provider offers this. */
  score(messages: ChatMessage[], text: string, signal: AbortSignal): Promise<ScoredPiece[]>;
}

export interface EmbeddedModels {
  state(locale: Locale): Promise<EmbeddedState>;
  /** Downloads, converts and starts the named or the current model. Waiters share one download and one process. */
  start(id: string | undefined, signal: AbortSignal): AsyncGenerator<StatusEvent, EmbeddedEndpoint>;
  /** The endpoint, if that model runs now. */
  running(id?: string): Promise<EmbeddedEndpoint | null>;
  /** Makes a model the current one and fetches it in the background; with no id, retries the current one. */
  use(id?: string): Promise<void>;
  cancel(): void;
  remove(id: string): Promise<void>;
  close(): Promise<void>;
}
