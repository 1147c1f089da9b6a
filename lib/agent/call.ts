import { AppError } from "@/lib/errors";
import { contentsOf } from "@/lib/model/protocols/body";
import type { Connection, FinishReason } from "@/lib/model/types";
import type { ToolCall } from "@/lib/prompt/messages";
import type { TurnEvent } from "./events";
import type { Prepared } from "./prepare";

export interface CallResult {
  text: string;
  reasoning: string;
  toolCalls: ToolCall[];
  reason: FinishReason;
}

/** One call of the model: its request, its stream, then what it cost. */
export async function* callModel(
  connection: Connection,
  { call, request }: Prepared,
  signal: AbortSignal,
): AsyncGenerator<TurnEvent, CallResult> {
  let text = "";
  let reasoning = "";
  yield request;
  for await (const event of connection.stream(call, signal)) {
    if (event.type === "reworded") {
      const { body } = event;
      const { messages, settings } = contentsOf(body);
      // What was left out before the call was worded is still left out.
      const adjustments = [...event.adjustments, ...request.adjustments.slice(call.adjustments.length)];
      yield { ...request, body, messages, settings, adjustments, reworded: true };
      continue;
    }
    if (event.type !== "finish") {
      if (event.type === "text") text += event.text;
      if (event.type === "reasoning") reasoning += event.text;
      if (event.type === "reclassify") [reasoning, text] = [reasoning + text, ""];
      yield event;
      continue;
    }
    const { usage, toolCalls, reason, odds } = event;
    if (odds && call.options.top_logprobs) yield { type: "odds", tokens: odds };
    if (usage) yield { type: "spent", ...usage, estimated: false };
    else {
      const written = reasoning + text + toolCalls.map((made) => made.function.arguments).join("");
      const [completion = 0] = await connection.counter.count([written]);
      const { tokens } = request;
      const prompt = tokens.system + tokens.history + tokens.question;
      yield { type: "spent", prompt, completion, cached: null, estimated: true };
    }
    return { text, reasoning, toolCalls, reason };
  }
  throw new AppError("stream_cut", 502, ["The reply broke off. Retry.", "回复中断了，请重试。"]);
}

/** Passes on only the events that `keep` accepts, and gives the generator's own result. */
export async function* only<Event, Result>(
  events: AsyncIterator<Event, Result>,
  keep: (event: Event) => boolean,
): AsyncGenerator<Event, Result> {
  try {
    for (;;) {
      const step = await events.next();
      if (step.done) return step.value;
      if (keep(step.value)) yield step.value;
    }
  } finally {
    await events.return?.();
  }
}
