import { randomUUID } from "node:crypto";
import type { ToolCall } from "@/lib/prompt/messages";
import { REPLACED } from "./response";

// The output items of the Responses API, and the events that tell of each.

export type StreamEvent = { type: string } & Record<string, unknown>;
export type ItemStatus = "in_progress" | "completed" | "incomplete";

export interface Passage {
  kind: "msg" | "rs";
  id: string;
  index: number;
  text: string;
  isReplaced?: boolean;
}

/** The two kinds differ only in their words. */
const WORDS = {
  msg: {
    part: "response.content_part",
    text: "response.output_text",
    place: { content_index: 0 },
    extra: { logprobs: [] },
  },
  rs: {
    part: "response.reasoning_summary_part",
    text: "response.reasoning_summary_text",
    place: { summary_index: 0 },
    extra: {},
  },
};

const placeOf = ({ kind, id, index }: Passage): object => ({ item_id: id, output_index: index, ...WORDS[kind].place });

const partOf = (kind: Passage["kind"], text: string): object =>
  kind === "msg" ? { type: "output_text", text, annotations: [], logprobs: [] } : { type: "summary_text", text };

export function passageItem({ kind, id, text, isReplaced }: Passage, status: ItemStatus): object {
  const parts = status === "in_progress" ? [] : [partOf(kind, text)];
  if (kind === "rs") return { id, type: "reasoning", summary: parts };
  return { id, type: "message", role: "assistant", status, content: parts, ...(isReplaced && REPLACED) };
}

export function opening(passage: Passage): StreamEvent[] {
  const { kind, index } = passage;
  return [
    { type: "response.output_item.added", output_index: index, item: passageItem(passage, "in_progress") },
    { type: `${WORDS[kind].part}.added`, ...placeOf(passage), part: partOf(kind, "") },
  ];
}

export function piece(passage: Passage, delta: string): StreamEvent {
  const { text, extra } = WORDS[passage.kind];
  return { type: `${text}.delta`, ...placeOf(passage), delta, ...extra };
}

export function closing(passage: Passage, item: object): StreamEvent[] {
  const { kind, index, text } = passage;
  return [
    { type: `${WORDS[kind].text}.done`, ...placeOf(passage), text, ...WORDS[kind].extra },
    { type: `${WORDS[kind].part}.done`, ...placeOf(passage), part: partOf(kind, text) },
    { type: "response.output_item.done", output_index: index, item },
  ];
}

export const freshId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll("-", "")}`;

/** A call is known only once it is whole, so its arguments come in one piece. */
export function wholeCall(call: ToolCall, output_index: number): { item: object; events: StreamEvent[] } {
  const { name, arguments: json } = call.function;
  const item = {
    id: freshId("fc"),
    type: "function_call",
    status: "completed",
    call_id: call.id,
    name,
    arguments: json,
  };
  const place = { item_id: item.id, output_index };
  const events = [
    { type: "response.output_item.added", output_index, item: { ...item, status: "in_progress", arguments: "" } },
    { type: "response.function_call_arguments.delta", ...place, delta: json },
    { type: "response.function_call_arguments.done", ...place, name, arguments: json },
    { type: "response.output_item.done", output_index, item },
  ];
  return { item, events };
}
