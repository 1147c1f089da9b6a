export type Limiter = <T>(work: () => Promise<T>) => Promise<T>;

/** Lets `size` pieces of work run at once, and the rest in the order in which they came. */
export function limiter(size: number): Limiter {
  const waiting: (() => void)[] = [];
  let free = size;
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}
