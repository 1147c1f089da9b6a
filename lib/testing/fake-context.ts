import { readFile, writeFile } from "node:fs/promises";
import type { Shape } from "@/lib/model/embedded/worker/capacity";

/** What the fake contexts of one test did. */
export interface ContextLog {
  shapes: Shape[];
  /** For each batch, the ids of its sequences and how many tokens each gave it. */
  batches: [id: number, tokens: number][][];
}

/** Stands in for llama.cpp's context: it batches what is asked for in one turn of the loop, and saves files as it does. */
export function fakeContext(shape: Shape, log: ContextLog) {
  log.shapes.push(shape);
  let batch: Promise<void> | undefined;
  let ids = 0;
  const context = { totalSequences: shape.sequences, dispose: async () => {}, getSequence: () => sequenceOf(ids++) };

  function decode(id: number, tokens: number): Promise<void> {
    if (!batch) log.batches.push([]);
    log.batches.at(-1)?.push([id, tokens]);
    batch ??= new Promise(setImmediate).then(() => {
      batch = undefined;
    });
    return batch;
  }

  function sequenceOf(id: number) {
    let held: number[] = [];
    return {
      context,
      get contextTokens() {
        return [...held];
      },
      get nextTokenIndex() {
        return held.length;
      },
      async evaluateWithoutGeneratingNewTokens(tokens: number[]) {
        if (held.length + tokens.length >= shape.tokens) throw new Error("The context is full.");
        await decode(id, tokens.length);
        held = [...held, ...tokens];
      },
      async adaptStateToTokens(tokens: number[]) {
        const different = held.findIndex((token, index) => token !== tokens[index]);
        if (different >= 0) held = held.slice(0, different);
      },
      async clearHistory() {
        held = [];
      },
      saveStateToFile(file: string) {
        const streams = Array.from({ length: shape.sequences }, (_, index) =>
          index === id ? [held.length, ...held] : 0,
        );
        return writeFile(file, Uint32Array.from([0, 0, held.length, ...held, shape.sequences, ...streams.flat()]));
      },
      async loadStateFromFile(file: string) {
        const [, , length = 0, ...rest] = new Uint32Array(Uint8Array.from(await readFile(file)).buffer);
        if (rest[length] !== shape.sequences || rest.length !== 2 * length + 1 + shape.sequences) {
          throw new Error("The file does not fit this context.");
        }
        held = rest.slice(0, length);
      },
    };
  }
  return context;
}
