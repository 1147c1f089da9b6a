/** What the site and the model's process tell each other over their IPC channel. */
export type ToWorker =
  /** Is node-llama-cpp there? Answered with "checked" or "failed". */
  | { type: "check" }
  | { type: "load"; file: string; id: string; secret: string; gpu: boolean }
  /** How many model processes share the cores. */
  | { type: "share"; processes: number };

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

export type LoadAnswer = WorkerReady | WorkerFailed;
export type CheckAnswer = { type: "checked" } | WorkerFailed;
