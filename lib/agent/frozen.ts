import type { Config } from "@/lib/workspace/config";

/** The workspace as it stood at one moment, so that many turns are made from the same. */
export interface Frozen {
  config: Config;
  /** What was read for the prompt, by a key that names the reading. */
  texts: Record<string, unknown>;
}

/** Reads once for all the turns that share `frozen`, and without it every time. The result must survive JSON. */
export async function recall<T>(frozen: Frozen | undefined, key: string, read: () => T | Promise<T>): Promise<T> {
  if (!frozen) return read();
  frozen.texts[key] ??= await read();
  return frozen.texts[key] as T;
}
