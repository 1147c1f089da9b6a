import { RequestError } from "./request";

export const MAX_WAITING = 256;

interface Cached {
  readonly contextTokens: readonly number[];
}

export function sharedPrefix(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((token, at) => token !== b[at]);
  return index === -1 ? a.length : index;
}

/** A match this short is only the template's opening, and not worth erasing another chat for. */
const MIN_USEFUL_PREFIX = 8;

/** Lends each request the free sequence that already holds most of its prompt, and queues the rest in order. */
export class SequencePool<Sequence extends Cached> {
  private readonly waiting = new Set<(sequence: Sequence) => void>();

  /** `free` stays ordered from the least recently used. */
  constructor(private readonly free: Sequence[]) {}

  async acquire(prompt: readonly number[], signal: AbortSignal): Promise<Sequence> {
    signal.throwIfAborted();
    const shared = this.free.map((sequence) => sharedPrefix(sequence.contextTokens, prompt));
    const longest = Math.max(...shared);
    const [sequence] = this.free.splice(longest >= MIN_USEFUL_PREFIX ? shared.indexOf(longest) : 0, 1);
    if (sequence) return sequence;
    if (this.waiting.size >= MAX_WAITING) {
      throw new RequestError(429, "rate_limit_exceeded", `${MAX_WAITING} requests are waiting. Try again shortly.`);
    }
    return new Promise((resolve, reject) => {
      this.waiting.add(resolve);
      signal.addEventListener("abort", () => this.waiting.delete(resolve) && reject(signal.reason), { once: true });
    });
  }

  release(sequence: Sequence): void {
    const [next] = this.waiting;
    if (!next) this.free.push(sequence);
    else {
      this.waiting.delete(next);
      next(sequence);
    }
  }
}
