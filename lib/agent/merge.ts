/** Runs generators at once, and yields each value with the index of its source. The first to throw ends it. */
export async function* merge<T>(sources: readonly AsyncGenerator<T, void>[]): AsyncGenerator<[number, T], void> {
  const ready: (() => [number, IteratorResult<T, void>])[] = [];
  let wake: (() => void) | undefined;
  // A queue, where Promise.race would pile a handler on a slow source for every value of a fast one.
  const push = (outcome: (typeof ready)[number]): void => {
    ready.push(outcome);
    wake?.();
  };
  const pull = (index: number): void => {
    sources[index]?.next().then(
      (result) => push(() => [index, result]),
      (error: unknown) =>
        push(() => {
          throw error;
        }),
    );
  };
  for (const index of sources.keys()) pull(index);
  try {
    for (let running = sources.length; running > 0; ) {
      const outcome = ready.shift();
      if (!outcome) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        continue;
      }
      const [index, result] = outcome();
      if (result.done) running--;
      else {
        yield [index, result.value];
        pull(index);
      }
    }
  } finally {
    for (const source of sources) source.return().catch(() => undefined);
  }
}
