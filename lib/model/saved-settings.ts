import { z } from "zod";
import type { SettingsStore } from "@/lib/db/settings";

const KEY = "model";
/** Spares each turn a query, while a change made by another process still shows soon. */
const FRESH_MS = 1000;

const savedSchema = z.object({
  version: z.literal(1),
  active: z.string().nullable(),
  temperature: z.number().nullable(),
  maxTokens: z.number().nullable(),
  connections: z.array(
    z.object({
      provider: z.string(),
      baseUrl: z.string(),
      apiKey: z.string(),
      model: z.string(),
      contextTokens: z.number().nullable(),
    }),
  ),
});

export type Saved = z.infer<typeof savedSchema>;

export interface SavedSettings {
  read(): Promise<Saved>;
  update(change: (saved: Saved) => Saved): Promise<void>;
}

const NOTHING: Saved = { version: 1, active: null, temperature: null, maxTokens: null, connections: [] };

export function savedSettings(store: SettingsStore): SavedSettings {
  const load = async () => (await store.get(KEY, savedSchema)) ?? NOTHING;
  let cached: { saved: Promise<Saved>; at: number } | undefined;
  let writing: Promise<unknown> = Promise.resolve();
  return {
    read() {
      if (!cached || performance.now() - cached.at > FRESH_MS) cached = { saved: load(), at: performance.now() };
      return cached.saved;
    },
    update(change) {
      const written = writing.then(async () => {
        await store.set(KEY, change(await load()));
        cached = undefined;
      });
      // The caller gets the failure; the queue only needs to go on.
      writing = written.catch(() => undefined);
      return written;
    },
  };
}
