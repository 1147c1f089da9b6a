import { applyEvent, EMPTY_REPLY } from "@/lib/chat/reply";
import { openStep } from "@/lib/chat/steps";
import type { TokenOdds } from "@/lib/model/protocols/logprobs";
import type { ToolCall } from "@/lib/prompt/messages";
import type { DoneReason, TurnEvent, TurnUsage } from "./events";

export interface Collected {
  text: string;
  reasoning: string;
  /** Those of the last model call, which were not run. */
  toolCalls: ToolCall[];
  usage: TurnUsage;
  reason: DoneReason;
  /** Of the first tokens, where they were asked for and given. */
  odds?: TokenOdds[];
}

const NO_USAGE: TurnUsage = { prompt: 0, completion: 0, cached: null, estimated: false };

/** Waits for a whole turn, for callers that do not stream. `watch` sees each event on its way. */
export async function collect(
  events: AsyncIterable<TurnEvent>,
  watch?: (event: TurnEvent) => void,
): Promise<Collected> {
  let reply = EMPTY_REPLY;
  let reason: DoneReason = "stop";
  let odds: TokenOdds[] | undefined;
  for await (const event of events) {
    watch?.(event);
    reply = applyEvent(reply, event, 0);
    if (event.type === "done") reason = event.reason;
    if (event.type === "odds") odds = event.tokens;
  }
  const { steps = [], usage = NO_USAGE } = reply;
  // What the model says before a call is narration, unless the turn ends on that call.
  const open = openStep(steps);
  return {
    text: (open ?? reply).content,
    reasoning: [...steps, reply].map(({ reasoning = "" }) => reasoning).join(""),
    toolCalls: open?.calls.map(({ call }) => call) ?? [],
    usage,
    reason,
    ...(odds && { odds }),
  };
}
