import type { ChatMessage, ToolDefinition } from "@/lib/prompt/messages";
import type { InputItem, ResponsesBody } from "./body";
import { carriedBy } from "./carried";
import { inputContent } from "./parts";

export function inputItems(messages: readonly ChatMessage[], origin: string): InputItem[] {
  return messages.flatMap(({ role, content, images, tool_calls, tool_call_id = "" }): InputItem[] => {
    if (role === "tool") return [{ type: "function_call_output", call_id: tool_call_id, output: content }];
    const message = { type: "message", role, content: inputContent({ role, content, images }) } as const;
    if (role !== "assistant" || !tool_calls?.length) return [message];
    return [
      ...(carriedBy(tool_calls, origin).items ?? []),
      ...(content ? [message] : []),
      ...tool_calls.map(({ id, function: call }) => ({ type: "function_call" as const, call_id: id, ...call })),
    ];
  });
}

/** Strict is the default there, and refuses any schema with an optional argument. So it must be asked for. */
export function inputTools(tools: readonly ToolDefinition[]): ResponsesBody["tools"] {
  return tools.map(({ type, function: tool }) => ({ type, ...tool, strict: tool.strict ?? false }));
}

/** A tool choice and a format hold their details under a key named by their type. This API takes them flat. */
export function flattened(value: unknown): unknown {
  if (typeof value !== "object" || value === null || !("type" in value)) return value;
  const details: unknown = Object.entries(value).find(([key]) => key === value.type)?.[1];
  return typeof details === "object" ? { type: value.type, ...details } : value;
}
