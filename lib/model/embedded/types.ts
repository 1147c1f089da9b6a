import type { WireError } from "@/lib/errors";
import type { RequestBody } from "@/lib/model/protocols/body";
import type { StatusEvent } from "@/lib/model/status";
import type { Requester, Waiting } from "@/lib/model/types";
import type { ChatMessage } from "@/lib/prompt/messages";
import type { TokenCounter } from "@/lib/prompt/tokens";
import type { Locale } from "@/lib/text/locale";
import type { Whose } from "./prompt-cache";

export interface EmbeddedModelInfo {
  /** A hub repository, `repository/file.gguf`, or a local path. */
  id: string;
  name: string;
  role: "default" | "better" | "fallback" | "tiny" | "custom";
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
  /** Whether the tiny model can answer, or does, until a large one is ready. */
  meanwhile: "offered" | "answering" | null;
  /** Why the current model stands in for the default. */
  fallbackReason: string | null;
  /** A better stand-in than the tiny model, which has not been tried. */
  offer: EmbeddedModelInfo | null;
  /** The saved mirror of the hub. HF_ENDPOINT overrides it, and is not shown, since it may hold a secret. */
  mirror: { address: string | null; fixedByEnvironment: boolean };
  promptCache: { bytes: number; maxBytes: number };
  /** Why the last attempt to get a model failed. */
  error: WireError | null;
}

/** One token, or the few that make up a character. */
export interface ScoredPiece {
  text: string;
  logProbability: number;
}

export interface ScoreOptions {
  /** The places of the pieces to score. The others get 0, and what follows the last is not read. */
  only?: number[];
  /** With one, the persona goes into the prompt cache. */
  requester?: Requester;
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
  /** Reads a request up to its last message, if the model has nothing else to do. */
  readAhead(body: RequestBody, requester: Requester, signal: AbortSignal): Promise<void>;
  /** How likely the model finds each piece of `text`, as its reply to `messages`. No provider offers this. */
  score(messages: ChatMessage[], text: string, signal: AbortSignal, options?: ScoreOptions): Promise<ScoredPiece[]>;
}

export interface EmbeddedModels {
  state(locale: Locale): Promise<EmbeddedState>;
  /**
   * Downloads, converts and starts the named or the current model. Waiters share one download and one process.
   * After `answerNow` it gives the tiny model in the meantime, except to a patient caller.
   */
  start(id: string | undefined, signal: AbortSignal, options?: Waiting): AsyncGenerator<StatusEvent, EmbeddedEndpoint>;
  /** The model that a message would get, and its endpoint if it runs now. */
  next(id?: string): Promise<{ model: EmbeddedModelInfo; running: EmbeddedEndpoint | null }>;
  /** Makes a model the current one and fetches it in the background; with no id, retries the current one. */
  use(id?: string): Promise<void>;
  /** Saves the mirror, and tries a failed download again. */
  useMirror(address: string): Promise<void>;
  answerNow(): void;
  cancel(): void;
  remove(id: string): Promise<void>;
  /** Deletes what the models keep of these prompts, in memory and on disk. */
  forget(whose: Whose): Promise<void>;
  close(): Promise<void>;
}
