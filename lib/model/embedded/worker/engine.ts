import { stat } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import type * as LlamaCpp from "node-llama-cpp";
import type { Llama, LlamaModel } from "node-llama-cpp";
import { digest, PromptCache } from "../prompt-cache";
import type { LoadOrder } from "../protocol";
import { Adapted } from "./adapted";
import { type Capacity, findCapacity, MAX_SEQUENCES, MIN_CONTEXT, type Shape, shapeFor } from "./capacity";
import { type PromptFormat, promptFormat } from "./prompt";
import { MAX_PIECE, Scheduler } from "./scheduler";
import { Slots } from "./slots";
import { States } from "./states";
import { Threads } from "./threads";

export type Library = typeof LlamaCpp;

/** Of the machine's memory, for the weights and the context together. */
const MEMORY_SHARE = 0.6;
const VRAM_SHARE = 0.9;
const BATCH_SIZE = MAX_PIECE + MAX_SEQUENCES;

export interface Engine extends PromptFormat {
  id: string;
  library: Library;
  model: LlamaModel;
  scheduler: Scheduler;
  /** With the judge's adapter, where the model has one. */
  judging?: Adapted;
  contextTokens: number;
}

const machineMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

function estimate(model: LlamaModel, { sequences, tokens }: Shape): Promise<{ cpuRam: number; gpuVram: number }> {
  const options = { contextSize: tokens, sequences, batchSize: BATCH_SIZE, modelGpuLayers: model.gpuLayers };
  return model.fileInsights.estimateContextResourceRequirementsV2(options);
}

async function measureCapacity(library: Library, model: LlamaModel): Promise<Capacity> {
  const { free } = await model.llama.getVramState();
  const shape = await findCapacity(model.trainContextSize, async (shape) => {
    const { cpuRam, gpuVram } = await estimate(model, shape);
    // The system can page a little for the least that is of any use. A GPU cannot.
    const isLeast = shape.sequences === 1 && shape.tokens <= MIN_CONTEXT;
    return gpuVram <= free * VRAM_SHARE && (isLeast || cpuRam + model.size <= machineMemory() * MEMORY_SHARE);
  });
  if (!shape) throw new library.InsufficientMemoryError(`${MIN_CONTEXT} tokens of context do not fit in the VRAM.`);
  const { isHybrid, isRecurrent, swaSize } = model.fileInsights;
  return { ...shape, fixed: isHybrid || isRecurrent || swaSize != null };
}

async function openStates(library: Library, model: LlamaModel, { file, cache }: LoadOrder): Promise<States> {
  const { size, mtimeMs } = await stat(file);
  const { gpu, llamaCppRelease } = model.llama;
  const key = digest(JSON.stringify([file, size, mtimeMs, await library.getModuleVersion(), llamaCppRelease, gpu]));
  const { cpuRam, gpuVram } = await estimate(model, { sequences: 1, tokens: MIN_CONTEXT });
  return new States(new PromptCache(cache), key, (cpuRam + gpuVram) / MIN_CONTEXT);
}

export async function loadEngine(library: Library, llama: Llama, order: LoadOrder): Promise<Engine> {
  const threads = new Threads(Math.max(1, Math.min(llama.cpuMathCores, availableParallelism())));
  const model = await llama.loadModel({
    modelPath: order.file,
    gpuLayers: { fitContext: { contextSize: MIN_CONTEXT } },
    // The CPU rearranges weights as it loads them, and a mapped file would stay in memory beside that copy.
    ...(!llama.gpu && (await stat(order.file)).size < machineMemory() / 2 && { useMmap: false }),
  });
  const capacity = await measureCapacity(library, model);
  const slots = new Slots(
    ({ sequences, tokens }) => {
      // A context never uses more threads than were allowed when it was made.
      llama.maxThreads = threads.most;
      return model.createContext({ sequences, contextSize: tokens, batchSize: BATCH_SIZE });
    },
    capacity.fixed ? null : await openStates(library, model, order),
  );
  await slots.reshape(shapeFor(capacity, { sequences: 1, tokens: 1 }));
  const shareCores = (): void => {
    llama.maxThreads = threads.current();
  };
  return {
    id: order.id,
    library,
    model,
    scheduler: new Scheduler(slots, capacity, shareCores),
    judging: order.judgeAdapter ? new Adapted(model, order.judgeAdapter, shareCores) : undefined,
    contextTokens: capacity.tokens,
    ...promptFormat(library, model),
  };
}
