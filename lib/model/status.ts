/** Why the reply has not begun yet. */
export type StatusEvent = { type: "status" } & (
  | { phase: "download"; model: string; received: number; total: number; secondsLeft?: number }
  | { phase: "convert"; model: string; percent?: number }
  | { phase: "verify" | "load"; model: string }
  | { phase: "queue"; position: number }
  // `read` and `total` are tokens of the prompt, where the server tells them.
  | { phase: "reading"; read?: number; total?: number }
  | { phase: "summary" }
  | { phase: "retry"; attempt: number; seconds: number }
);
