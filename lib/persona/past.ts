import { setImmediate as nextTurn } from "node:timers/promises";
import { OWNER } from "@/lib/actor";
import type { Database } from "@/lib/db/schema";
import { foldName } from "@/lib/workspace/files";
import { SHELF_PREFIX } from "./shelves";

/** Rows of up to 512 KB each, written by a driver that blocks. */
const ROWS_AT_ONCE = 4;

/** What SQL holds under a persona's id or a shelf: one actor's versions, everyone's memories, and its publication. */
export class Past {
  constructor(
    private readonly db: Database,
    private readonly actor: string,
  ) {}

  versions(key: string) {
    return this.db.selectFrom("persona_versions").where("actor", "=", this.actor).where("persona", "=", key);
  }

  async exists(key: string): Promise<boolean> {
    const memory = this.db.selectFrom("memories").select("id").where("persona", "=", foldName(key)).limit(1);
    const version = this.versions(key).select("version").limit(1);
    return Boolean((await version.executeTakeFirst()) ?? (await memory.executeTakeFirst()));
  }

  /** Newest first. With `version`, only those that hold it. */
  async shelves(version?: string): Promise<string[]> {
    const rows = await this.db
      .selectFrom("persona_versions")
      .select("persona")
      .distinct()
      .where("actor", "=", this.actor)
      .where("persona", "like", `${SHELF_PREFIX}%`)
      .$if(version !== undefined, (query) => query.where("version", "=", version ?? ""))
      .execute();
    return rows
      .map(({ persona }) => persona)
      .sort()
      .reverse();
  }

  /** `to` must hold nothing yet. */
  async move(from: string, to: string): Promise<void> {
    await this.db
      .updateTable("memories")
      .set({ persona: foldName(to) })
      .where("persona", "=", foldName(from))
      .execute();
    if (this.actor === OWNER.id)
      await this.db
        .updateTable("publications")
        .set({ persona: foldName(to) })
        .where("persona", "=", foldName(from))
        .execute();
    await this.inBatches(from, (versions) =>
      this.db
        .updateTable("persona_versions")
        .set({ persona: to })
        .where((row) => row.and({ actor: this.actor, persona: from }))
        .where("version", "in", versions)
        .execute(),
    );
  }

  async forget(key: string): Promise<void> {
    await this.db.deleteFrom("memories").where("persona", "=", foldName(key)).execute();
    if (this.actor === OWNER.id)
      await this.db.deleteFrom("publications").where("persona", "=", foldName(key)).execute();
    await this.inBatches(key, (versions) =>
      this.db
        .deleteFrom("persona_versions")
        .where((row) => row.and({ actor: this.actor, persona: key }))
        .where("version", "in", versions)
        .execute(),
    );
  }

  private async inBatches(key: string, change: (versions: string[]) => Promise<unknown>): Promise<void> {
    const versions = (await this.versions(key).select("version").execute()).map(({ version }) => version);
    while (versions.length > 0) {
      await change(versions.splice(0, ROWS_AT_ONCE));
      await nextTurn();
    }
  }
}
