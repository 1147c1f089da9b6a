import { z } from "zod";
import type { SettingsStore } from "@/lib/db/settings";
import { usualName } from "./presets";

const KEY = "model";
/** Spares each turn a query, while a change made by another process still shows soon. */
const FRESH_MS = 1000;

const size = z.number().nullable();
const firstConnection = z.object({
  /** The id. It never changes, since chats, runs and config.yaml hold it. */
  provider: z.string(),
  baseUrl: z.string(),
  apiKey: z.string(),
  /** The model for a request that names none, and its size. With no model, the size is that of them all. */
  model: z.string(),
  contextTokens: size,
});
const firstSchema = z.object({
  version: z.literal(1),
  active: z.string().nullable(),
  temperature: z.number().nullable(),
  maxTokens: z.number().nullable(),
  connections: z.array(firstConnection),
});

const connection = firstConnection.extend({
  name: z.string(),
  /** A preset's id. */
  server: z.string(),
  /** Offered beside `model`. */
  models: z.array(z.object({ id: z.string(), contextTokens: size })),
});
const savedSchema = firstSchema.extend({
  version: z.literal(2),
  connections: z.array(connection),
  /** Their ids go to no other address, so that an old chat is never sent to a server that nobody chose for it. */
  removed: z.array(connection.pick({ provider: true, name: true, baseUrl: true })),
});

export type Saved = z.infer<typeof savedSchema>;
export type SavedConnection = z.infer<typeof connection>;

/** Version 1 kept one connection for each preset, under the preset's id. */
function upgrade(first: z.infer<typeof firstSchema>): Saved {
  const connections = first.connections.map((old) => ({
    ...old,
    name: usualName(old.provider, old.baseUrl),
    server: old.provider,
    models: [],
  }));
  return { ...first, version: 2, connections, removed: [] };
}

const storedSchema = z.union([savedSchema, firstSchema.transform(upgrade)]);

export interface SavedSettings {
  read(): Promise<Saved>;
  update(change: (saved: Saved) => Saved): Promise<void>;
}

export const NOTHING_SAVED: Saved = {
  version: 2,
  active: null,
  temperature: null,
  maxTokens: null,
  connections: [],
  removed: [],
};

export function savedSettings(store: SettingsStore): SavedSettings {
  const load = async () => (await store.get(KEY, storedSchema)) ?? NOTHING_SAVED;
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
