import { createReadStream, createWriteStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { MAX_SEQUENCES } from "./capacity";

// llama.cpp saves a sequence as 32-bit words: a mark, a version, the number of tokens, the tokens, and the number of
// sequences in its context. A count of cells follows for each sequence, 0 for all but the saved one, which has its data.
const WORD = 4;
const HEAD_WORDS = 3;
const MAX_TOKENS = 1 << 20;

export interface StateLayout {
  tokens: Uint32Array;
  sequences: number;
  /** Where the saved sequence's cells lie, in bytes. */
  start: number;
  end: number;
}

/** Throws on a file that is not laid out as above. */
export async function readLayout(file: string): Promise<StateLayout> {
  const handle = await open(file);
  try {
    const words = async (from: number, count: number): Promise<Uint32Array> =>
      (await handle.read(new Uint32Array(count), 0, count * WORD, from * WORD)).buffer;
    const [, , length = 0] = await words(0, HEAD_WORDS);
    if (length > MAX_TOKENS) throw new RangeError(`${file} is not a saved state.`);
    const [sequences = 0, ...cells] = await words(HEAD_WORDS + length, 1 + MAX_SEQUENCES);
    const index = cells.findIndex((count) => count > 0);
    if (index >= sequences || cells[index] !== length) throw new RangeError(`${file} is not a saved state.`);
    return {
      tokens: await words(HEAD_WORDS, length),
      sequences,
      start: (HEAD_WORDS + length + 1 + index) * WORD,
      end: (await handle.stat()).size - (sequences - 1 - index) * WORD,
    };
  } finally {
    await handle.close();
  }
}

/** llama.cpp refuses a state from a context with another number of sequences, so this writes it as from such a one. */
export async function reframe(file: string, layout: StateLayout, sequences: number, target: string): Promise<void> {
  await pipeline(async function* () {
    yield* createReadStream(file, { end: (HEAD_WORDS + layout.tokens.length) * WORD - 1 });
    yield new Uint8Array(Uint32Array.of(sequences).buffer);
    yield* createReadStream(file, { start: layout.start, end: layout.end - 1, highWaterMark: 1 << 20 });
    yield new Uint8Array((sequences - 1) * WORD);
  }, createWriteStream(target));
}
