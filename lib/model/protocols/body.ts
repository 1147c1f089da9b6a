import type { ChatMessage, ToolCall, ToolDefinition } from "@/lib/prompt/messages";
import { type ChatPart, type InputPart, plainImage, readContent } from "./parts";

// The two shapes in which a call is posted. The compiler checks them against the openai package's own where they are sent.

export type ChatBodyMessage =
  | { role: "system"; content: string }
  | { role: "user"; content: string | ChatPart[] }
  | { role: "assistant"; content: string; tool_calls?: ToolCall[]; reasoning?: string; reasoning_content?: string }
  | { role: "tool"; content: string; tool_call_id: string };

export interface ChatBody {
  model: string;
  messages: ChatBodyMessage[];
  tools?: ToolDefinition[];
  stream: true;
}

export interface ReasoningItem {
  type: "reasoning";
  id: string;
  summary: { type: "summary_text"; text: string }[];
  encrypted_content: string;
}

export type InputItem =
  | { type: "message"; role: "system" | "user" | "assistant"; content: string | InputPart[] }
  | { type: "function_call"; call_id: string; name: string; arguments: string }
  | { type: "function_call_output"; call_id: string; output: string }
  | ReasoningItem;

export interface ResponsesBody {
  model: string;
  input: InputItem[];
  tools?: ({ type: "function"; strict: boolean } & Omit<ToolDefinition["function"], "strict">)[];
  store: false;
  stream: true;
}

/** The JSON that is posted to the provider, exactly. Its settings are further fields, named by the profile. */
export type RequestBody = ChatBody | ResponsesBody;

export const isResponses = (body: RequestBody): body is ResponsesBody => "input" in body;

/** What a call holds, the same for every provider. */
export interface Contents {
  /** Without earlier reasoning and signatures, which only some providers are sent. */
  messages: ChatMessage[];
  tools: ToolDefinition[];
  /** The body's other fields. */
  settings: Record<string, unknown>;
}

export function plainMessage({ role, content, tool_calls, tool_call_id, images }: ChatMessage): ChatMessage {
  if (role === "user" && images?.length) return { role, content, images: images.map(plainImage) };
  const calls = role === "assistant" ? tool_calls?.map(({ extra_content: _, ...call }) => call) : undefined;
  return { role, content, ...(calls?.length ? { tool_calls: calls } : {}), ...(role === "tool" && { tool_call_id }) };
}

export function settingsOf(body: RequestBody): Contents["settings"] {
  return Object.fromEntries(Object.entries(body).filter(([name]) => !["messages", "input", "tools"].includes(name)));
}

function messagesOf(input: readonly InputItem[]): ChatMessage[] {
  const messages: ChatMessage[] = [];
  for (const item of input) {
    if (item.type === "message") messages.push({ role: item.role, ...readContent(item.content) });
    if (item.type === "function_call_output")
      messages.push({ role: "tool", content: item.output, tool_call_id: item.call_id });
    if (item.type !== "function_call") continue;
    const last = messages.at(-1);
    const reply: ChatMessage = last?.role === "assistant" ? last : { role: "assistant", content: "" };
    if (reply !== last) messages.push(reply);
    const { call_id: id, name, arguments: json } = item;
    reply.tool_calls = [...(reply.tool_calls ?? []), { id, type: "function", function: { name, arguments: json } }];
  }
  return messages;
}

/** Reads a body back, so that whoever keeps one need not keep its contents too. */
export function contentsOf(body: RequestBody): Contents {
  const settings = settingsOf(body);
  if (!isResponses(body)) {
    const messages = body.messages.map((message) => plainMessage({ ...message, ...readContent(message.content) }));
    return { messages, tools: body.tools ?? [], settings };
  }
  const tools =
    body.tools?.map(({ type, strict, ...tool }) => ({ type, function: { ...tool, ...(strict && { strict }) } })) ?? [];
  return { messages: messagesOf(body.input), tools, settings };
}
