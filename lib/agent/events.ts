import type { WireError } from "@/lib/http/errors";
import type { FinishReason, ModelEvent, ModelSummary, Usage } from "@/lib/model/types";
import type { PersonaStamp } from "@/lib/persona/types";
import type { Prompt } from "@/lib/prompt/assemble";
import type { RequestBody } from "@/lib/prompt/messages";

export interface RequestEvent extends Omit<Prompt, "messages"> {
  type: "request";
  /** What is posted to the provider, exactly. */
  body: RequestBody;
  model: ModelSummary;
  persona: PersonaStamp | null;
  /** What the model's own template writes in place of the missing system message, where that is known. */
  templateSystem?: string;
  /** Sources that failed to load. The turn goes on without them. */
  problems: string[];
  /** The most rounds that a request may hold. */
  maxRounds: number;
  /** Whether dropped rounds are folded into a summary. */
  summarizes: boolean;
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

export type DoneReason = FinishReason;

export type TurnEvent =
  | RequestEvent
  | Exclude<ModelEvent, { type: "finish" }>
  // `spent` follows each model call, and one `usage` gives their total.
  | ({ type: "spent" } & TurnUsage)
  | ({ type: "usage" } & TurnUsage)
  | { type: "summary"; text: string; rounds: number }
  | { type: "done"; reason: DoneReason };

/** On the wire, a turn that throws ends with an `error` event. */
export type WireEvent = TurnEvent | ({ type: "error" } & WireError);
