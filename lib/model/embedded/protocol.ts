import type { Conversion } from "./convert/smollm";
import type { CacheSettings } from "./prompt-cache";

export interface LoadOrder {
  type: "load";
  file: string;
  id: string;
  secret: string;
  gpu: boolean;
  /** The path of a LoRA adapter. */
  judgeAdapter?: string;
  cache: CacheSettings;
}

/** What the site and the model's process tell each other over their IPC channel. */
export type ToWorker =
  /** Is node-llama-cpp there? Answered with "checked" or "failed". */
  { type: "check" } | { type: "convert"; conversion: Conversion } | LoadOrder;

export interface WorkerReady {
  type: "ready";
  port: number;
  contextTokens: number;
  defaultSystem: string | null;
}

export interface WorkerFailed {
  type: "failed";
  kind: "runtime" | "memory" | "model";
  reason: string;
}

export interface ConvertProgress {
  type: "converting";
  done: number;
  total: number;
}

export type LoadAnswer = WorkerReady | WorkerFailed;
export type CheckAnswer = { type: "checked" } | WorkerFailed;
/** `code` is the system's, where a file could not be read or written. */
export type ConvertAnswer = { type: "converted" } | { type: "unconverted"; code?: string; reason: string };
