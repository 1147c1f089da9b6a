import type { DoneReason, TurnEvent, TurnUsage } from "@/lib/agent/events";
import { toAppError } from "@/lib/errors";
import type { Locale } from "@/lib/text/locale";
import { packCall } from "./call-ids";
import type { Caller } from "./caller";
import { openAiError, REPLACED, wholeTurn } from "./response";
import {
  closing,
  freshId,
  type ItemStatus,
  opening,
  type Passage,
  passageItem,
  piece,
  type StreamEvent,
  wholeCall,
} from "./responses-items";
import type { ResponseRequest } from "./responses-request";

function envelope(asked: ResponseRequest): object {
  return {
    id: freshId("resp"),
    object: "response",
    created_at: Math.floor(Date.now() / 1000),
    model: asked.model,
    error: null,
    incomplete_details: null,
    instructions: asked.instructions ?? null,
    max_output_tokens: asked.max_output_tokens ?? null,
    metadata: asked.metadata ?? {},
    parallel_tool_calls: asked.parallel_tool_calls ?? true,
    previous_response_id: null,
    reasoning: { effort: asked.reasoning?.effort ?? null, summary: null },
    temperature: asked.temperature ?? null,
    text: { format: asked.text?.format ?? { type: "text" } },
    tool_choice: asked.tool_choice ?? "auto",
    tools: asked.tools?.map((tool) => ({ ...tool, strict: tool.strict ?? false })) ?? [],
    top_p: asked.top_p ?? null,
    usage: null,
  };
}

/** The protocol has no word for a count that is unknown. */
function usageOf({ prompt, completion, cached }: TurnUsage): object {
  return {
    input_tokens: prompt,
    input_tokens_details: { cached_tokens: cached ?? 0, cache_write_tokens: 0 },
    output_tokens: completion,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: prompt + completion,
  };
}

function endingOf(reason: DoneReason): { status: ItemStatus; incomplete_details?: object } {
  if (reason === "stop" || reason === "tool_calls") return { status: "completed" };
  const cause = reason === "content_filter" ? reason : "max_output_tokens";
  return { status: "incomplete", incomplete_details: { reason: cause } };
}

/** Yields nothing until the model writes, and throws until then, so that a refusal can be an HTTP status. */
async function* unnumbered(
  turn: AsyncIterable<TurnEvent> | Iterable<TurnEvent>,
  asked: ResponseRequest,
  { items, secret }: Caller,
  locale: Locale,
): AsyncGenerator<StreamEvent, void> {
  const head = envelope(asked);
  const output: object[] = [];
  let open: Passage | undefined;
  let [begun, isReplaced] = [false, false];
  let usage: object | null = null;

  function begin(): StreamEvent[] {
    if (begun) return [];
    begun = true;
    const response = { ...head, status: "in_progress", output: [] };
    return ["response.created", "response.in_progress"].map((type) => ({ type, response }));
  }
  /** The text is kept before its end is told, since a client may refer to it at once. */
  async function close(status: ItemStatus = "completed"): Promise<StreamEvent[]> {
    if (!open) return [];
    const passage = { ...open, isReplaced };
    open = undefined;
    const item = passageItem(passage, status);
    output.push(item);
    if (asked.store !== false) await items.keep(passage.id, passage.text);
    return closing(passage, item);
  }
  async function write(kind: Passage["kind"], text: string): Promise<StreamEvent[]> {
    const events = open?.kind === kind ? [] : [...begin(), ...(await close())];
    if (!open) {
      open = { kind, id: items.newId(kind), index: output.length, text: "", isReplaced };
      events.push(...opening(open));
    }
    open.text += text;
    return [...events, piece(open, text)];
  }

  try {
    for await (const event of turn) {
      if (event.type === "text") yield* await write("msg", event.text);
      if (event.type === "reasoning") yield* await write("rs", event.text);
      // Sent text cannot be taken back, so the client gets the mark that the model wrote.
      if (event.type === "reclassify") yield* await write("msg", "</think>");
      if (event.type === "replaced") isReplaced = true;
      if (event.type === "usage") usage = usageOf(event);
      if (event.type === "tool_result") yield* await close();
      if (event.type === "tool_call" && asked.tools?.length && !event.byCode) {
        yield* [...begin(), ...(await close())];
        const { item, events } = wholeCall(packCall(event.call, secret), output.length);
        output.push(item);
        yield* events;
      }
      if (event.type !== "done") continue;
      const ending = endingOf(event.reason);
      yield* [...begin(), ...(await close(ending.status))];
      const response = { ...head, ...ending, output, usage, ...(isReplaced && REPLACED) };
      yield { type: `response.${ending.status}`, response };
    }
  } catch (thrown) {
    if (!begun || !asked.stream) throw thrown;
    const error = openAiError(toAppError(thrown), locale);
    yield* await close("incomplete");
    // The protocol's reference has the fields at the top. OpenAI nests them, and its own clients look there.
    yield { ...error, type: "error", error };
    const { code, message } = error;
    yield { type: "response.failed", response: { ...head, status: "failed", error: { code, message }, output } };
  } finally {
    // A reply that its reader stopped stays in their chat.
    await close("incomplete");
  }
}

export async function* responseEvents(...given: Parameters<typeof unnumbered>): AsyncGenerator<StreamEvent, void> {
  let sequence_number = 0;
  for await (const event of unnumbered(...given)) yield { ...event, sequence_number: sequence_number++ };
}

/** What the stream's last event would hold, had the model written only its final answer. */
export async function wholeResponse(
  turn: AsyncIterable<TurnEvent>,
  asked: ResponseRequest,
  caller: Caller,
  locale: Locale,
): Promise<unknown> {
  const { text, reasoning, toolCalls, usage, reason, isReplaced } = await wholeTurn(turn, caller);
  const events: TurnEvent[] = isReplaced ? [{ type: "replaced" }] : [];
  if (reasoning) events.push({ type: "reasoning", text: reasoning });
  if (text) events.push({ type: "text", text });
  if (reason === "tool_calls") for (const call of toolCalls) events.push({ type: "tool_call", call });
  events.push({ type: "usage", ...usage }, { type: "done", reason });
  let last: StreamEvent | undefined;
  for await (last of unnumbered(events, asked, caller, locale));
  return last?.response;
}
