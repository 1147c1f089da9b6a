import type { WireError } from "@/lib/errors";
import type { Contents } from "@/lib/model/protocols/body";
import type { TokenOdds } from "@/lib/model/protocols/logprobs";
import type { FinishReason, ModelEvent, ModelSummary, Thinks, Usage, Wording } from "@/lib/model/types";
import type { PersonaStamp } from "@/lib/persona/types";
import type { Prompt } from "@/lib/prompt/assemble";
import type { ToolCall } from "@/lib/prompt/messages";

/** `body` is in one provider's words, and is only for showing and keeping. Read `messages`, `tools` and `settings`. */
export interface RequestEvent extends Prompt, Contents, Wording {
  type: "request";
  /** The server refused the request before this one, which takes its place. */
  reworded?: true;
  model: ModelSummary;
  thinks?: Thinks;
  /** The model is known not to take pictures. */
  isBlind?: true;
  persona: PersonaStamp | null;
  /** What the model's own template writes in place of the missing system message, where that is known. */
  templateSystem?: string;
  /** Sources that failed to load. The turn goes on without them. */
  problems: string[];
  /** The most rounds that a request may hold, unless it fills the context. */
  maxRounds: number;
  fillContext?: true;
  /** Whether dropped rounds are folded into a summary. */
  summarizes: boolean;
  /** Set on a call made on the side: by a sub-agent, by a team member, for the summary, or by a guard's judge. */
  member?: string;
}

export interface TurnUsage extends Usage {
  /** The provider reported nothing, so these are our own counts. */
  estimated: boolean;
}

export function addUsage(total: TurnUsage | undefined, more: TurnUsage): TurnUsage {
  const cached = total?.cached ?? null;
  return {
    prompt: (total?.prompt ?? 0) + more.prompt,
    completion: (total?.completion ?? 0) + more.completion,
    cached: more.cached === null ? cached : (cached ?? 0) + more.cached,
    estimated: Boolean(total?.estimated) || more.estimated,
  };
}

/** `tool_calls` ends a turn only where the tools are an API caller's own. */
export type DoneReason = FinishReason | "approval" | "max_iterations";

/** `denied` is by a rule, and `refused` by the user. */
export type ToolStatus = "ok" | "error" | "denied" | "refused";

/** News of a sub-agent or a team member, working for the call `id`. */
export interface MemberEvent {
  type: "member";
  id: string;
  member: string;
  state: "waiting" | "running" | "done" | "failed" | "blocked";
  /** The next piece of its reply. */
  text?: string;
  used?: { name: string; status: ToolStatus };
  error?: string;
}

export type ToolEvent =
  // `byCode` marks a call that the user's message started, and not the model; it is no part of the history.
  | { type: "tool_call"; call: ToolCall; byCode?: true }
  | { type: "tool_result"; id: string; name: string; status: ToolStatus; content: string }
  | { type: "approval"; id: string; approval: string; overwrites?: string }
  | MemberEvent;

export type GuardEvent =
  // Comes first: the reply does not stream, since it is checked before any of it is sent.
  // It comes again when the model starts to write after a `status`.
  | { type: "guarded" }
  // For the owner alone: a reply that was kept back, and the rule that it broke. With `fault`, its check had no verdict.
  | { type: "held"; rule: string; text: string; fault?: string }
  // The text that follows is the author's own sentence, and not the model's.
  | { type: "replaced" };

export type TurnEvent =
  | RequestEvent
  | GuardEvent
  | ToolEvent
  | Exclude<ModelEvent, { type: "finish" | "reworded" }>
  // `spent` follows each model call, and one `usage` gives their total.
  | ({ type: "spent" } & TurnUsage)
  | ({ type: "usage" } & TurnUsage)
  // Only for a turn with `top_logprobs`, which no route takes.
  | { type: "odds"; tokens: TokenOdds[] }
  | { type: "summary"; text: string; rounds: number }
  | { type: "done"; reason: DoneReason };

/** On the wire, a turn that throws ends with an `error` event. */
export type WireEvent = TurnEvent | ({ type: "error" } & WireError);
