import type * as LlamaCpp from "node-llama-cpp";
import type { ChatModelFunctions, ChatWrapper, LlamaModel, LlamaText, Token } from "node-llama-cpp";
import type { PromptMessage, ToolSpec } from "./request";
import { BLOCKS, SMOLLM_LIST, type ToolFormat } from "./tool-formats";
import { nativeHistory, plainHistory } from "./tool-history";

/** Without this unlisted option, the library quotes results as JSON, which Qwen3's template does not. */
const QWEN3 = { _flatFunctionResultString: true } as const;
/** Of the SmolLM2 models, only the one of this width was taught to call tools. */
const SMOLLM_WITH_TOOLS = 2048;

export interface PromptParts {
  messages: PromptMessage[];
  tools?: ToolSpec[];
  thinking?: boolean;
}

/** How one model's prompts are written. */
export interface PromptFormat {
  defaultSystem: string | null;
  /** Begins a tool call, to follow a prompt. */
  callOpening: Token[];
  tokenizePrompt(parts: PromptParts): Token[];
}

const knowsTools = (wrapper: ChatWrapper): boolean => wrapper.wrapperName === "Qwen";

/** Prefers the model's own template, since the library's guess can add a BOS and skip the template's defaults. */
export function pickWrapper(
  library: typeof LlamaCpp,
  architecture: string,
  template?: string,
  thinking = false,
): ChatWrapper | null {
  if (/^qwen3(moe)?$/.test(architecture)) {
    return new library.QwenChatWrapper({ ...QWEN3, thoughts: thinking ? "auto" : "discourage" });
  }
  if (!template) return null;
  try {
    return new library.JinjaTemplateChatWrapper({ template, reasoning: false });
  } catch {
    // The caller then uses one of the library's built-in formats.
    return null;
  }
}

/** The result keeps the template's marks apart from the messages' text, so a typed `<|im_end|>` stays text. */
export function renderPrompt(
  wrapper: ChatWrapper,
  messages: PromptMessage[],
  tools: ToolSpec[] = [],
  format: ToolFormat = BLOCKS,
): LlamaText {
  // Wrappers join neighbouring turns of one role, which would make the reply continue the last one.
  const gap: PromptMessage[] = messages.at(-1)?.role === "assistant" ? [{ role: "user", content: "" }] : [];
  const turns = [...messages, ...gap];
  if (!knowsTools(wrapper)) {
    return wrapper.generateContextState({
      chatHistory: [...plainHistory(turns, tools, format), { type: "model", response: [] }],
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

export function promptFormat(library: typeof LlamaCpp, model: LlamaModel): PromptFormat {
  const { general, tokenizer } = model.fileInfo.metadata;
  const pick = (thinking: boolean): ChatWrapper =>
    pickWrapper(library, general.architecture, tokenizer.chat_template, thinking) ?? library.resolveChatWrapper(model);
  const wrapper = pick(false);
  const thinker = knowsTools(wrapper) ? pick(true) : wrapper;
  const isSmolLm = tokenizer.ggml.pre === "smollm" && model.embeddingVectorSize === SMOLLM_WITH_TOOLS;
  const format = isSmolLm ? SMOLLM_LIST : BLOCKS;
  return {
    defaultSystem: findDefaultSystem(wrapper),
    callOpening: model.tokenize(format.opening, knowsTools(wrapper)),
    tokenizePrompt: ({ messages, tools, thinking }) =>
      renderPrompt(thinking ? thinker : wrapper, messages, tools, format).tokenize(model.tokenizer),
  };
}
