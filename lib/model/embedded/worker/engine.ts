import { totalmem } from "node:os";
import type * as LlamaCpp from "node-llama-cpp";
import type { Llama, LlamaModel, Token } from "node-llama-cpp";
import { CALL_OPEN } from "./call-text";
import { findDefaultSystem, knowsTools, pickWrapper, renderPrompt } from "./prompt";
import type { PromptMessage, ToolSpec } from "./request";
import { SequencePool } from "./sequence-pool";

export type Library = typeof LlamaCpp;

/** Memory grows with both: for the default model, about 0.11 MB for each token of each sequence. */
function sizeFor(memory: number): { sequences: number; tokens: number } {
  return { sequences: memory >= 12e9 ? 4 : 2, tokens: memory >= 7e9 ? 8192 : 4096 };
}

export interface Engine {
  id: string;
  library: Library;
  model: LlamaModel;
  sequences: SequencePool<LlamaCpp.LlamaContextSequence>;
  contextTokens: number;
  defaultSystem: string | null;
  /** Begins a tool call, to follow a prompt. */
  callOpening: Token[];
  tokenizePrompt(messages: PromptMessage[], tools: ToolSpec[]): Token[];
}

export async function loadEngine(library: Library, llama: Llama, file: string, id: string): Promise<Engine> {
  const model = await llama.loadModel({ modelPath: file });
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const { sequences, tokens } = sizeFor(memory);
  const context = await model.createContext({ sequences, contextSize: { max: tokens } });
  const { general, tokenizer } = model.fileInfo.metadata;
  const wrapper =
    pickWrapper(library, general.architecture, tokenizer.chat_template) ?? library.resolveChatWrapper(model);
  return {
    id,
    library,
    model,
    sequences: new SequencePool(Array.from({ length: sequences }, () => context.getSequence())),
    contextTokens: context.contextSize,
    defaultSystem: findDefaultSystem(wrapper),
    callOpening: model.tokenize(`${CALL_OPEN}\n`, knowsTools(wrapper)),
    tokenizePrompt: (messages, tools) => renderPrompt(wrapper, messages, tools).tokenize(model.tokenizer),
  };
}
