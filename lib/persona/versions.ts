import type { Database } from "@/lib/db/schema";
import { messageOf } from "@/lib/errors";

export interface PersonaVersion {
  version: string;
  source: string;
  /** When the file last came to hold this text. */
  seenAt: number;
}

/** Every text that a persona file has been seen to hold. */
export class VersionHistory {
  private readonly latest = new Map<string, string>();
  private readonly reported = new Set<string>();
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly db: Database,
    private readonly actor: string,
  ) {}

  /** Called on every read, so it costs nothing unless the text is new. A failure must not stop the chat. */
  note({ id, version, source }: { id: string; version: string; source: string }): void {
    if (this.latest.get(id) === version || !source.trim()) return;
    this.latest.set(id, version);
    this.writing = this.writing
      .then(async () => {
        const newest = await this.rows(id).select(["version", "seen_at"]).orderBy("seen_at", "desc").executeTakeFirst();
        if (newest?.version === version) return;
        const seen_at = Math.max(Date.now(), (newest?.seen_at ?? 0) + 1);
        await this.db
          .insertInto("persona_versions")
          .values({ actor: this.actor, persona: id, version, source, seen_at })
          .onConflict((conflict) => conflict.columns(["actor", "persona", "version"]).doUpdateSet({ seen_at }))
          .execute();
      })
      .catch((error: unknown) => {
        // The next read tries again, since a full disk may have room by then.
        if (this.latest.get(id) === version) this.latest.delete(id);
        if (!this.reported.has(version)) console.error(`Could not record a version of ${id}: ${messageOf(error)}`);
        this.reported.add(version);
      });
  }

  /** Newest first. */
  async list(id: string): Promise<PersonaVersion[]> {
    await this.settled();
    return this.rows(id).select(["version", "source", "seen_at as seenAt"]).orderBy("seen_at", "desc").execute();
  }

  /** Gives a renamed persona its past. */
  async copy(from: string, to: string): Promise<void> {
    for (const { version, source, seenAt } of await this.list(from)) {
      const row = { actor: this.actor, persona: to, version, source, seen_at: seenAt };
      await this.db
        .insertInto("persona_versions")
        .values(row)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
  }

  async settled(): Promise<void> {
    await this.writing;
  }

  private rows(id: string) {
    return this.db.selectFrom("persona_versions").where("actor", "=", this.actor).where("persona", "=", id);
  }
}
