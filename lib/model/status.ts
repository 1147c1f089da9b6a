/** Why the reply has not begun yet. */
export type StatusEvent = { type: "status" } & (
  | { phase: "download"; model: string; received: number; total: number }
  | { phase: "verify" | "convert" | "load"; model: string }
  | { phase: "queue"; position: number }
  | { phase: "reading" | "summary" }
  | { phase: "retry"; attempt: number; seconds: number }
);
