import type { DoneReason, TurnEvent, TurnUsage } from "./events";

export interface Collected {
  text: string;
  reasoning: string;
  usage: TurnUsage;
  reason: DoneReason;
}

/** Waits for a whole turn, for callers that do not stream. `watch` sees each event on its way. */
export async function collect(
  events: AsyncIterable<TurnEvent>,
  watch?: (event: TurnEvent) => void,
): Promise<Collected> {
  const usage = { prompt: 0, completion: 0, cached: null, estimated: false };
  const reply: Collected = { text: "", reasoning: "", usage, reason: "stop" };
  for await (const event of events) {
    watch?.(event);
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
