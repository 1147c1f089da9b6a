/** Messages in the shape of OpenAI's protocol, which is also the shape of our own routes. */
export interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
  /** Gemini's signature, which it wants back unchanged. */
  extra_content?: unknown;
}

/** The text of an attached file, or the part of it that is sent. */
export interface FilePart {
  name: string;
  text: string;
}

export interface ImagePart {
  /** A data URL, or an address that the provider fetches. */
  url: string;
  detail?: "auto" | "low" | "high";
  /** Only for counting tokens. */
  width?: number;
  height?: number;
}

export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  /** Renamed or removed for each provider when the body is built. */
  reasoning?: string;
  tool_calls?: ToolCall[];
  tool_call_id?: string;
  /** Of a question. They become part of its `content` before it is counted. */
  files?: FilePart[];
  images?: ImagePart[];
}

export type Role = ChatMessage["role"];

export interface ToolDefinition {
  type: "function";
  function: { name: string; description: string; parameters: Record<string, unknown>; strict?: true };
}
