import { EventSourceParserStream } from "eventsource-parser/stream";
import type { TurnEvent } from "@/lib/agent/events";
import type { TurnRequest } from "@/lib/agent/input";

export interface TimedReply {
  text: string;
  promptTokens: number;
  tokens: number;
  firstTokenMs: number;
  /** From the first token to the last. */
  tokensASecond: number;
}

/** One turn through a running site. */
export async function timedChat(url: string, request: TurnRequest): Promise<TimedReply> {
  const start = performance.now();
  const response = await fetch(`${url}/api/chat`, { method: "POST", body: JSON.stringify(request) });
  if (!response.ok) throw new Error(await response.text());
  const reply = { text: "", promptTokens: 0, tokens: 0 };
  const times: number[] = [];
  const events = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of events ?? []) {
    const event: TurnEvent | { type: "error" } = JSON.parse(data);
    if (event.type === "error") throw new Error(data);
    if (event.type === "usage") Object.assign(reply, { promptTokens: event.prompt, tokens: event.completion });
    if (event.type !== "text") continue;
    reply.text += event.text;
    times.push(performance.now());
  }
  const [first = Number.NaN, last = Number.NaN] = [times[0], times.at(-1)];
  return { ...reply, firstTokenMs: first - start, tokensASecond: (1000 * (reply.tokens - 1)) / (last - first) };
}
