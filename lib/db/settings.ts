import type { z } from "zod";
import type { Database } from "./schema";

/** Small JSON values that belong to one actor. */
export interface SettingsStore {
  get<T>(key: string, schema: z.ZodType<T>): Promise<T | undefined>;
  set(key: string, value: unknown): Promise<void>;
}

export function settingsStore(db: Database, actor: string): SettingsStore {
  return {
    async get(key, schema) {
      const row = await db
        .selectFrom("settings")
        .select("value")
        .where("actor", "=", actor)
        .where("key", "=", key)
        .executeTakeFirst();
      return row && schema.parse(JSON.parse(row.value));
    },
    async set(key, data) {
      const value = JSON.stringify(data);
      await db
        .insertInto("settings")
        .values({ actor, key, value })
        .onConflict((conflict) => conflict.columns(["actor", "key"]).doUpdateSet({ value }))
        .execute();
    },
  };
}
