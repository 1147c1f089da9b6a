/** Messages in the shape of OpenAI's protocol, which is also the shape of our own routes. */
export interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
  /** Gemini's signature, which it wants back unchanged. */
  extra_content?: unknown;
}

export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  /** Renamed or removed for each provider when the body is built. */
  reasoning?: string;
  tool_calls?: ToolCall[];
  tool_call_id?: string;
}

export type Role = ChatMessage["role"];

export interface ToolDefinition {
  type: "function";
  function: { name: string; description: string; parameters: Record<string, unknown> };
}
