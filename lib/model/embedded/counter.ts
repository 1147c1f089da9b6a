import { createHash } from "node:crypto";
import type { TokenCounter } from "@/lib/prompt/tokens";

const MAX_ENTRIES = 20_000;

/** Every turn counts the whole history, so only new texts are passed on. Keys are hashes, to bound the memory. */
export function cachingCounter(count: (texts: string[]) => Promise<number[]>): TokenCounter {
  const cache = new Map<string, number>();
  return {
    exact: true,
    async count(texts) {
      const keys = new Map(texts.map((text) => [text, createHash("sha256").update(text).digest("base64")]));
      const counts = new Map([...keys].map(([text, key]) => [text, cache.get(key)]));
      const unknown = [...keys.keys()].filter((text) => counts.get(text) === undefined);
      const fresh = unknown.length > 0 ? await count(unknown) : [];
      for (const [index, text] of unknown.entries()) counts.set(text, fresh[index]);
      if (cache.size > MAX_ENTRIES) cache.clear();
      for (const [text, key] of keys) cache.set(key, counts.get(text) ?? 0);
      return texts.map((text) => counts.get(text) ?? 0);
    },
  };
}
