import { EMBEDDED_CONTEXT } from "@/lib/model/types";

/** A context gives each of its sequences the same number of tokens, and takes the memory for all of them at once. */
export interface Shape {
  sequences: number;
  tokens: number;
}

/** The largest shape that the machine holds. The same memory also holds more sequences, if they are shorter. */
export interface Capacity extends Shape {
  /** For a model whose state cannot be moved to a new context. */
  fixed: boolean;
}

export const MAX_SEQUENCES = 4;
/** The shipped assistant needs over half of this before the first question. */
export const MIN_CONTEXT = 4096;
const MAX_CONTEXT = EMBEDDED_CONTEXT;
/** Each change of size costs a pause, so there are few. */
const SIZES = [768, 1536, 3072, 4096, 6144];
/** Always held: four short chats, or one of middling length. */
const BASE_TOKENS = 3072;

/** Gives up sequences first, and then context, down to the minimum. Null if even that does not fit. */
export async function findCapacity(
  trainedTokens: number,
  fits: (shape: Shape) => Promise<boolean>,
): Promise<Shape | null> {
  for (const size of [MAX_CONTEXT, MIN_CONTEXT]) {
    for (let sequences = MAX_SEQUENCES; sequences > 0; sequences--) {
      const shape = { sequences, tokens: Math.min(size, trainedTokens) };
      if (await fits(shape)) return shape;
    }
  }
  return null;
}

/** The shape to take for this much work. */
export function shapeFor(capacity: Capacity, needed: Shape): Shape {
  if (capacity.fixed) return capacity;
  const tokens = Math.min(capacity.tokens, SIZES.find((size) => size >= needed.tokens) ?? capacity.tokens);
  const atNoCost = Math.floor(Math.min(BASE_TOKENS, capacity.sequences * capacity.tokens) / tokens);
  return { sequences: Math.min(MAX_SEQUENCES, Math.max(1, needed.sequences, atNoCost)), tokens };
}

export function canHold(capacity: Capacity, needed: Shape): boolean {
  const { sequences, tokens } = shapeFor(capacity, needed);
  return needed.sequences <= sequences && sequences * tokens <= capacity.sequences * capacity.tokens;
}
