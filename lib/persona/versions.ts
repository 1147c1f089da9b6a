import { randomBytes } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "@/lib/db/schema";
import { messageOf } from "@/lib/errors";
import { Past } from "./past";
import { shelfOf } from "./shelves";
import type { PersonaVersion, VersionSummary } from "./types";

/** Every text that a persona file has been seen to hold, and the keeping of that past for the right persona. */
export class VersionHistory {
  private readonly past: Past;
  private readonly latest = new Map<string, string>();
  /** New personas, until what their id held before has been put on a shelf. */
  private readonly fresh = new Set<string>();
  private readonly reported = new Set<string>();
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly db: Database,
    private readonly actor: string,
  ) {
    this.past = new Past(db, actor);
  }

  /** Called on every read, so it costs nothing unless the text is new. A failure must not stop the chat. */
  note({ id, version, source }: { id: string; version: string; source: string }, isNew = false): void {
    if ((this.latest.get(id) === version && !isNew) || !source.trim()) return;
    this.latest.set(id, version);
    this.inTurn(async () => {
      if (isNew) this.fresh.add(id);
      if (this.fresh.has(id)) await this.vacate(id);
      else await this.reclaim(id, version);
      await this.record(id, version, source);
      this.fresh.delete(id);
    }).catch((error: unknown) => {
      // The next read tries again, since a full disk may have room by then.
      if (this.latest.get(id) === version) this.latest.delete(id);
      if (!this.reported.has(version)) console.error(`Could not record a version of ${id}: ${messageOf(error)}`);
      this.reported.add(version);
    });
  }

  /** Newest first. */
  async list(key: string): Promise<VersionSummary[]> {
    await this.settled();
    return this.newestFirst(key).execute();
  }

  read(key: string, version: string): Promise<PersonaVersion | undefined> {
    const rows = this.past.versions(key).select(["version", "source", "seen_at as seenAt"]);
    return rows.where("version", "=", version).executeTakeFirst();
  }

  /** The newest whose version begins so. */
  async find(id: string, start: string): Promise<PersonaVersion | undefined> {
    const found = (await this.list(id)).find(({ version }) => version.startsWith(start));
    return found && this.read(id, found.version);
  }

  /** Where the past of the last persona that was deleted under this id lies. */
  async lastShelf(id: string, holding?: string): Promise<string | undefined> {
    return (await this.past.shelves(holding)).find((shelf) => shelf.startsWith(shelfOf(id, "")));
  }

  /** Takes versions and memories to another id or shelf. Nothing that lay there is mixed in. */
  move(from: string, to: string): Promise<void> {
    for (const key of [from, to]) this.latest.delete(key);
    return this.inTurn(async () => {
      if (!(await this.past.exists(from))) return;
      await this.vacate(to);
      await this.past.move(from, to);
    });
  }

  forget(isWanted: (shelf: string) => boolean): Promise<void> {
    return this.inTurn(async () => {
      for (const shelf of (await this.past.shelves()).filter(isWanted)) await this.past.forget(shelf);
    });
  }

  async settled(): Promise<void> {
    await this.writing;
  }

  /** One step at a time and in order. Requests get their turn in between, since a first listing queues thousands. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.writing.then(() => nextTurn()).then(step);
    this.writing = done.catch(() => undefined);
    return done;
  }

  private newestFirst(key: string) {
    return this.past.versions(key).select(["version", "seen_at as seenAt"]).orderBy("seen_at", "desc");
  }

  private async record(id: string, version: string, source: string): Promise<void> {
    const newest = await this.newestFirst(id).limit(1).executeTakeFirst();
    if (newest?.version === version) return;
    const seen_at = Math.max(Date.now(), (newest?.seenAt ?? 0) + 1);
    await this.db
      .insertInto("persona_versions")
      .values({ actor: this.actor, persona: id, version, source, seen_at })
      .onConflict((conflict) => conflict.columns(["actor", "persona", "version"]).doUpdateSet({ seen_at }))
      .execute();
  }

  /** A file that was deleted on disk leaves its past under its id. */
  private async vacate(id: string): Promise<void> {
    if (await this.past.exists(id))
      await this.past.move(id, shelfOf(id, `${Date.now()}-${randomBytes(4).toString("hex")}`));
  }

  /** A file that was put back by hand, or by git, is known by its text. */
  private async reclaim(id: string, version: string): Promise<void> {
    const shelf = !(await this.past.exists(id)) && (await this.lastShelf(id, version));
    if (shelf) await this.past.move(shelf, id);
  }
}
