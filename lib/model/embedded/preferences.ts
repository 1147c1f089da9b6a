import { z } from "zod";
import type { SettingsStore } from "@/lib/db/settings";

const KEY = "embedded";

const schema = z.object({
  version: z.literal(1),
  /** The model that the user named. Null leaves the choice to us. */
  chosen: z.string().nullable(),
  /** Why the default could not be had, in both languages. */
  fallback: z.tuple([z.string(), z.string()]).readonly().nullable(),
  custom: z.array(z.string()),
});

export type Preferences = z.infer<typeof schema>;

export class PreferenceStore {
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(private readonly settings: SettingsStore) {}

  async read(): Promise<Preferences> {
    return (await this.settings.get(KEY, schema)) ?? { version: 1, chosen: null, fallback: null, custom: [] };
  }

  /** Changes run one after another, so that none overwrites another. */
  update(change: (now: Preferences) => Partial<Preferences>): Promise<void> {
    const write = this.lastWrite.then(async () => {
      const now = await this.read();
      await this.settings.set(KEY, { ...now, ...change(now) });
    });
    this.lastWrite = write.catch(() => {});
    return write;
  }
}
