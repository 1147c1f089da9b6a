import type { ChatModelFunctions, ChatWrapper, LlamaText } from "node-llama-cpp";
import type { Library } from "./engine";
import type { PromptMessage, ToolSpec } from "./request";
import { nativeHistory, plainHistory } from "./tool-history";

/** Without the second, an unlisted option, the library quotes results as JSON, which Qwen3's template does not. */
const QWEN3 = { thoughts: "discourage", _flatFunctionResultString: true } as const;

export const knowsTools = (wrapper: ChatWrapper): boolean => wrapper.wrapperName === "Qwen";

/** Prefers the model's own template, since the library's guess can add a BOS and skip the template's defaults. */
export function pickWrapper(library: Library, architecture: string, template?: string): ChatWrapper | null {
  if (/^qwen3(moe)?$/.test(architecture)) return new library.QwenChatWrapper(QWEN3);
  if (!template) return null;
  try {
    return new library.JinjaTemplateChatWrapper({ template, reasoning: false });
  } catch {
    // The caller then uses one of the library's built-in formats.
    return null;
  }
}

/** The result keeps the template's marks apart from the messages' text, so a typed `<|im_end|>` stays text. */
export function renderPrompt(wrapper: ChatWrapper, messages: PromptMessage[], tools: ToolSpec[] = []): LlamaText {
  // Wrappers join neighbouring turns of one role, which would make the reply continue the last one.
  const gap: PromptMessage[] = messages.at(-1)?.role === "assistant" ? [{ role: "user", content: "" }] : [];
  const turns = [...messages, ...gap];
  if (!knowsTools(wrapper)) {
    return wrapper.generateContextState({
      chatHistory: [...plainHistory(turns, tools), { type: "model", response: [] }],
    }).contextText;
  }
  const functions = tools.map(({ name, description, parameters }) => [name, { description, params: parameters }]);
  const availableFunctions: ChatModelFunctions = Object.fromEntries(functions);
  const chatHistory = nativeHistory([...turns, { role: "assistant", content: "" }]);
  return wrapper.generateContextState({ chatHistory, availableFunctions }).contextText;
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
