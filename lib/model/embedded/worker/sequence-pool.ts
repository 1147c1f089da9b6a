import { RequestError } from "./request";

export const MAX_WAITING = 256;

/** Told a waiting request's place whenever it changes, and 0 when its turn has come. */
type OnPosition = (position: number) => void;

interface Cached {
  readonly contextTokens: readonly number[];
}

export function sharedPrefix(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((token, at) => token !== b[at]);
  return index === -1 ? a.length : index;
}

/** A match this short is only the template's opening, and not worth erasing another chat for. */
const MIN_USEFUL_PREFIX = 8;
/** Nor is a small part of a long prompt: a sub-agent would erase the turn that is waiting for it. */
const MIN_KEPT_SHARE = 0.25;

function usefulPrefix({ contextTokens }: Cached, prompt: readonly number[]): number {
  const shared = sharedPrefix(contextTokens, prompt);
  return shared >= Math.max(MIN_USEFUL_PREFIX, contextTokens.length * MIN_KEPT_SHARE) ? shared : 0;
}

/** Lends each request the free sequence that already holds most of its prompt, and queues the rest in order. */
export class SequencePool<Sequence extends Cached> {
  private readonly waiting = new Map<(sequence: Sequence) => void, OnPosition | undefined>();

  /** `free` stays ordered from the least recently used. */
  constructor(private readonly free: Sequence[]) {}

  async acquire(prompt: readonly number[], signal: AbortSignal, onPosition?: OnPosition): Promise<Sequence> {
    signal.throwIfAborted();
    const shared = this.free.map((sequence) => usefulPrefix(sequence, prompt));
    const longest = Math.max(...shared);
    const [sequence] = this.free.splice(shared.indexOf(longest), 1);
    if (sequence) return sequence;
    if (this.waiting.size >= MAX_WAITING) {
      throw new RequestError(429, "rate_limit_exceeded", `${MAX_WAITING} requests are waiting. Try again shortly.`);
    }
    return new Promise((resolve, reject) => {
      this.waiting.set(resolve, onPosition);
      onPosition?.(this.waiting.size);
      const leave = (): void => {
        if (!this.waiting.has(resolve)) return;
        this.remove(resolve);
        reject(signal.reason);
      };
      signal.addEventListener("abort", leave, { once: true });
    });
  }

  release(sequence: Sequence): void {
    const [next] = this.waiting.keys();
    if (!next) this.free.push(sequence);
    else {
      this.waiting.get(next)?.(0);
      this.remove(next);
      next(sequence);
    }
  }

  private remove(waiter: (sequence: Sequence) => void): void {
    const index = [...this.waiting.keys()].indexOf(waiter);
    this.waiting.delete(waiter);
    for (const [at, onPosition] of [...this.waiting.values()].entries()) if (at >= index) onPosition?.(at + 1);
  }
}
