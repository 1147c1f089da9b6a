import { getLlama, JinjaTemplateChatWrapper, LlamaLogLevel } from "node-llama-cpp";

export interface BareRun {
  system: string;
  question: string;
  tokens: number;
  /** Every core, if absent. */
  threads?: number;
}

/** Loads a model with none of our code around it. Each call gives the tokens a second of a greedy reply. */
export async function bareLibrary(modelPath: string, run: BareRun): Promise<() => Promise<number>> {
  const llama = await getLlama({ gpu: "auto", build: "never", logLevel: LlamaLogLevel.error });
  llama.maxThreads = run.threads ?? llama.cpuMathCores;
  const model = await llama.loadModel({ modelPath });
  const sequence = (await model.createContext({ contextSize: 1024 })).getSequence();
  const wrapper = new JinjaTemplateChatWrapper({ template: model.fileInfo.metadata.tokenizer.chat_template ?? "" });
  const { contextText } = wrapper.generateContextState({
    chatHistory: [
      { type: "system", text: run.system },
      { type: "user", text: run.question },
      { type: "model", response: [] },
    ],
  });
  const prompt = contextText.tokenize(model.tokenizer);
  return async () => {
    await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
    const times: number[] = [];
    for await (const _ of sequence.evaluate(prompt.slice(sequence.nextTokenIndex), { temperature: 0 })) {
      if (times.push(performance.now()) === run.tokens) break;
    }
    return (1000 * (times.length - 1)) / ((times.at(-1) ?? 0) - (times[0] ?? 0));
  };
}
