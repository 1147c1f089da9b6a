import { totalmem } from "node:os";
import type * as LlamaCpp from "node-llama-cpp";
import type { Llama, LlamaModel, Token } from "node-llama-cpp";
import { findDefaultSystem, type PromptMessage, pickWrapper, renderPrompt } from "./prompt";
import { SequencePool } from "./sequence-pool";

export type Library = typeof LlamaCpp;

/** Memory grows with both: for the default model, about 0.11 MB for each token of each sequence. */
const CONTEXT_TOKENS = 4096;
const SEQUENCES = { roomy: 4, tight: 2 };
const ROOMY_BYTES = 12e9;

export interface Engine {
  id: string;
  library: Library;
  model: LlamaModel;
  sequences: SequencePool<LlamaCpp.LlamaContextSequence>;
  contextTokens: number;
  defaultSystem: string | null;
  tokenizePrompt(messages: PromptMessage[]): Token[];
}

export async function loadEngine(library: Library, llama: Llama, file: string, id: string): Promise<Engine> {
  const model = await llama.loadModel({ modelPath: file });
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const sequences = memory >= ROOMY_BYTES ? SEQUENCES.roomy : SEQUENCES.tight;
  const context = await model.createContext({ sequences, contextSize: { max: CONTEXT_TOKENS } });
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
    tokenizePrompt: (messages) => renderPrompt(wrapper, messages).tokenize(model.tokenizer),
  };
}
