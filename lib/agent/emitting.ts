/** Yields what `work` emits while it runs, and gives its result. */
export async function* emitting<Event, Result>(
  work: (emit: (event: Event) => void) => Promise<Result>,
): AsyncGenerator<Event, Result> {
  const queue: Event[] = [];
  let wake: (() => void) | undefined;
  let settled = false;
  const result = work((event) => {
    queue.push(event);
    wake?.();
  });
  const settle = (): void => {
    settled = true;
    wake?.();
  };
  result.then(settle, settle);
  while (queue.length > 0 || !settled) {
    if (queue.length > 0) yield* queue.splice(0);
    else {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }
  return result;
}
