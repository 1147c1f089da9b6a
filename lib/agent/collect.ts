import type { ToolCall } from "@/lib/prompt/messages";
import type { DoneReason, TurnEvent, TurnUsage } from "./events";

export interface Collected {
  text: string;
  reasoning: string;
  /** Those of the last model call, which were not run. */
  toolCalls: ToolCall[];
  usage: TurnUsage;
  reason: DoneReason;
}

/** Waits for a whole turn, for callers that do not stream. `watch` sees each event on its way. */
export async function collect(
  events: AsyncIterable<TurnEvent>,
  watch?: (event: TurnEvent) => void,
): Promise<Collected> {
  const usage = { prompt: 0, completion: 0, cached: null, estimated: false };
  const reply: Collected = { text: "", reasoning: "", toolCalls: [], usage, reason: "stop" };
  for await (const event of events) {
    watch?.(event);
    // What the model says before a call is narration, and its answer follows.
    if (event.type === "request" && !event.member) Object.assign(reply, { text: "", toolCalls: [] });
    if (event.type === "tool_call" && !event.byCode) reply.toolCalls.push(event.call);
    if (event.type === "text") reply.text += event.text;
    if (event.type === "reasoning") reply.reasoning += event.text;
    if (event.type === "reclassify") Object.assign(reply, { reasoning: reply.reasoning + reply.text, text: "" });
    if (event.type === "usage") {
      const { type: _, ...total } = event;
      reply.usage = total;
    }
    if (event.type === "done") reply.reason = event.reason;
  }
  return reply;
}
