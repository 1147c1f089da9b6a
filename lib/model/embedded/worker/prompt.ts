import type { ChatHistoryItem, ChatWrapper, LlamaText } from "node-llama-cpp";
import type { Library } from "./engine";

export interface PromptMessage {
  role: "system" | "developer" | "user" | "assistant" | "tool";
  content: string;
}

/** Prefers the model's own template, since the library's guess can add a BOS and skip the template's defaults. */
export function pickWrapper(library: Library, architecture: string, template?: string): ChatWrapper | null {
  if (/^qwen3(moe)?$/.test(architecture)) return new library.QwenChatWrapper({ thoughts: "discourage" });
  if (!template) return null;
  try {
    return new library.JinjaTemplateChatWrapper({ template, reasoning: false });
  } catch {
    // The caller then uses one of the library's built-in formats.
    return null;
  }
}

function toHistoryItem({ role, content }: PromptMessage): ChatHistoryItem {
  if (role === "assistant") return { type: "model", response: [content] };
  return role === "system" || role === "developer"
    ? { type: "system", text: content }
    : { type: "user", text: content };
}

/** The result keeps the template's marks apart from the messages' text, so a typed `<|im_end|>` stays text. */
export function renderPrompt(wrapper: ChatWrapper, messages: PromptMessage[]): LlamaText {
  const chatHistory = messages.map(toHistoryItem);
  // Wrappers join neighbouring turns of one role, which would make the reply continue the last one.
  if (chatHistory.at(-1)?.type === "model") chatHistory.push({ type: "user", text: "" });
  return wrapper.generateContextState({ chatHistory: [...chatHistory, { type: "model", response: [] }] }).contextText;
}

/** What the template writes in the place of a missing system message, found by rendering with and without one. */
export function findDefaultSystem(wrapper: ChatWrapper): string | null {
  const marker = "SYSTEM_MARKER";
  const question: PromptMessage = { role: "user", content: "Hello" };
  const bare = renderPrompt(wrapper, [question]).toString();
  const full = renderPrompt(wrapper, [{ role: "system", content: marker }, question]).toString();
  const [before = "", after = ""] = full.split(marker);
  if (!bare.startsWith(before) || !bare.endsWith(after)) return null;
  return bare.slice(before.length, bare.length - after.length).trim() || null;
}
