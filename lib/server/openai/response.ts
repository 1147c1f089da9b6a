import { randomUUID } from "node:crypto";
import { type Collected, collect } from "@/lib/agent/collect";
import type { DoneReason, TurnEvent, TurnUsage } from "@/lib/agent/events";
import { type AppError, type ErrorCode, toAppError } from "@/lib/errors";
import type { ToolCall } from "@/lib/prompt/messages";
import type { Locale } from "@/lib/text/locale";
import { packCall } from "./call-ids";
import type { Caller } from "./caller";
import type { CompletionRequest } from "./request";

const ERROR_TYPES: Record<number, string> = {
  401: "authentication_error",
  402: "insufficient_quota",
  403: "permission_error",
  429: "rate_limit_error",
};
const ERROR_CODES: Partial<Record<ErrorCode, string>> = {
  persona_missing: "model_not_found",
  bad_persona_id: "model_not_found",
  context_overflow: "context_length_exceeded",
};

/** Marks a reply that is the author's own sentence, which a guard put in place of the model's. */
export const REPLACED = { soulscope: { replaced: true } };

interface OpenAiError {
  message: string;
  type: string;
  param: unknown;
  code: string;
}

export function openAiError(error: AppError, locale: Locale): OpenAiError {
  return {
    message: error.toWire(locale).message,
    type: ERROR_TYPES[error.status] ?? (error.status < 500 ? "invalid_request_error" : "server_error"),
    param: error.details?.field ?? null,
    code: ERROR_CODES[error.code] ?? error.code,
  };
}

function envelope(object: string, model: string): object {
  return { id: `chatcmpl-${randomUUID()}`, object, created: Math.floor(Date.now() / 1000), model };
}

function usageOf({ prompt, completion, cached }: TurnUsage): object {
  return {
    prompt_tokens: prompt,
    completion_tokens: completion,
    total_tokens: prompt + completion,
    ...(cached !== null && { prompt_tokens_details: { cached_tokens: cached } }),
  };
}

function finishReason(reason: DoneReason): string {
  return reason === "approval" || reason === "max_iterations" ? "length" : reason;
}

const callFor = ({ isOwner, secret }: Caller, call: ToolCall): ToolCall => (isOwner ? call : packCall(call, secret));

export async function wholeTurn(
  events: AsyncIterable<TurnEvent>,
  { isOwner }: Caller,
): Promise<Collected & { isReplaced: boolean }> {
  const seen: { usage?: TurnUsage; isReplaced: boolean } = { isReplaced: false };
  const whole = await collect(events, (event) => {
    if (event.type === "replaced") seen.isReplaced = true;
    // A visitor's turn gives only the total, and not the parts that `collect` adds up.
    if (event.type === "usage") seen.usage = event;
  });
  // Even a visitor's turn has reasoning, where its text proved to be that.
  return { ...whole, ...seen, reasoning: isOwner ? whole.reasoning : "" };
}

export async function completion(
  events: AsyncIterable<TurnEvent>,
  { model }: CompletionRequest,
  caller: Caller,
): Promise<object> {
  const { text, reasoning, toolCalls, usage, reason, isReplaced } = await wholeTurn(events, caller);
  const message = {
    role: "assistant",
    content: text,
    refusal: null,
    ...(reasoning && { reasoning_content: reasoning }),
    ...(reason === "tool_calls" && { tool_calls: toolCalls.map((call) => callFor(caller, call)) }),
    ...(isReplaced ? REPLACED : {}),
  };
  return {
    ...envelope("chat.completion", model),
    choices: [{ index: 0, message, logprobs: null, finish_reason: finishReason(reason) }],
    usage: usageOf(usage),
  };
}

/** Yields nothing until the model writes, and throws until then, so that a refusal can be an HTTP status. */
export async function* completionChunks(
  events: AsyncIterable<TurnEvent>,
  { model, stream_options, tools }: CompletionRequest,
  caller: Caller,
  locale: Locale,
): AsyncGenerator<object | string, void> {
  const head = envelope("chat.completion.chunk", model);
  let begun = false;
  let calls = 0;
  let usage: object | undefined;
  const chunk = (delta: object, finish_reason: string | null = null): object => {
    const opening = begun ? {} : { role: "assistant" };
    begun = true;
    return { ...head, choices: [{ index: 0, delta: { ...opening, ...delta }, logprobs: null, finish_reason }] };
  };
  try {
    for await (const event of events) {
      if (event.type === "text") yield chunk({ content: event.text });
      if (event.type === "reasoning") yield chunk({ reasoning_content: event.text });
      // Sent text cannot be taken back, so the client gets the mark that the model wrote.
      if (event.type === "reclassify") yield chunk({ content: "</think>" });
      if (event.type === "tool_call" && tools?.length && !event.byCode)
        yield chunk({ tool_calls: [{ ...callFor(caller, event.call), index: calls++ }] });
      if (event.type === "replaced") yield chunk({ content: "", ...REPLACED });
      if (event.type === "usage") usage = usageOf(event);
      if (event.type === "done") yield chunk({}, finishReason(event.reason));
    }
  } catch (error) {
    if (!begun) throw error;
    yield { error: openAiError(toAppError(error), locale) };
    return;
  }
  if (stream_options?.include_usage) yield { ...head, choices: [], usage };
  yield "[DONE]";
}
