import type { Steps } from "@/lib/text/yaml-steps";

// The server has one thread, so long work stops every few milliseconds to let other people's streams through.

const SLICE_MS = 8;

/** Await the function that this returns between steps. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await new Promise((resolve) => setImmediate(resolve));
    since = performance.now();
  };
}

export async function mapPaced<From, To>(items: Iterable<From>, step: (item: From) => To | Promise<To>): Promise<To[]> {
  const pause = pacer();
  const results: To[] = [];
  for (const item of items) {
    results.push(await step(item));
    await pause();
  }
  return results;
}

export async function stepPaced<Result>(steps: Steps<Result>): Promise<Result> {
  const pause = pacer();
  for (;;) {
    const { done, value } = steps.next();
    await pause();
    if (done) return value;
  }
}
