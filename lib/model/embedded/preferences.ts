import { z } from "zod";
import type { SettingsStore } from "@/lib/db/settings";

const KEY = "embedded";

const reason = z.tuple([z.string(), z.string()]).readonly();

const current = z.object({
  version: z.literal(2),
  /** The model that the user named. Null leaves the choice to us. */
  chosen: z.string().nullable(),
  /** What stands in for the default, and why, in both languages. */
  fallback: z.object({ role: z.enum(["fallback", "tiny"]), reason, isLastResort: z.boolean() }).nullable(),
  custom: z.array(z.string()),
  /** Where models are downloaded from, unless HF_ENDPOINT says. */
  mirror: z.string().nullable(),
});

export type Preferences = z.infer<typeof current>;

/** Version 1 went from the default straight to the tiny model. */
const first = current
  .pick({ chosen: true, custom: true })
  .extend({ version: z.literal(1), fallback: reason.nullable() })
  .transform(
    ({ fallback, ...kept }): Preferences => ({
      ...kept,
      version: 2,
      fallback: fallback && { role: "tiny", reason: fallback, isLastResort: false },
      mirror: null,
    }),
  );

const schema = z.union([current, first]);
const NONE: Preferences = { version: 2, chosen: null, fallback: null, custom: [], mirror: null };

export class PreferenceStore {
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(private readonly settings: SettingsStore) {}

  async read(): Promise<Preferences> {
    return (await this.settings.get(KEY, schema)) ?? NONE;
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
