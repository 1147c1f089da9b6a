import path from "node:path";
import type { Services } from "@/lib/agent/input";
import { scrubDeleted } from "@/lib/db/scrub";
import { listNames } from "@/lib/workspace/files";
import { removeTree } from "@/lib/workspace/tree";
import { MINUTE_MS } from "./budget";
import { listPublications } from "./publications";
import { VISITOR_PREFIX } from "./visits";

const DAY_MS = 86_400_000;
const FOLDER = "visitors";

export const visitorFolder = (dataDir: string, actorId: string): string =>
  path.join(dataDir, FOLDER, actorId.slice(VISITOR_PREFIX.length));

export interface Erasable extends Pick<Services, "db" | "dataDir"> {
  /** Drops what the embedded model has read of these visitors' words. */
  forgetReadings(actorIds: string[]): Promise<void>;
}

/** A visitor's memories and files go with their last conversation. */
async function eraseOrphans({ db, dataDir }: Erasable): Promise<void> {
  const present = db.selectFrom("visits").select("visitor");
  await db
    .deleteFrom("memories")
    .where("actor", "like", `${VISITOR_PREFIX}%`)
    .where("actor", "not in", present)
    .execute();
  for (const name of listNames(path.join(dataDir, FOLDER))) {
    const visit = await present
      .where("visitor", "=", VISITOR_PREFIX + name)
      .limit(1)
      .executeTakeFirst();
    if (!visit) removeTree(path.join(dataDir, FOLDER, name));
  }
}

interface Which {
  publication: string;
  visit?: string;
  /** An actor's id. */
  visitor?: string;
  before?: number;
}

/** Gives how many conversations went. */
export async function eraseVisits(from: Erasable, { publication, visit, visitor, before }: Which): Promise<number> {
  let query = from.db.deleteFrom("visits").where("publication", "=", publication);
  if (visit !== undefined) query = query.where("id", "=", visit);
  if (visitor !== undefined) query = query.where("visitor", "=", visitor);
  if (before !== undefined) query = query.where("last_at", "<", before);
  const gone = await query.returning("visitor").execute();
  if (gone.length === 0) return 0;
  await eraseOrphans(from);
  await from.forgetReadings([...new Set(gone.map((row) => row.visitor))]);
  await scrubDeleted(from.db);
  return gone.length;
}

export async function eraseExpired(from: Erasable): Promise<void> {
  const now = Date.now();
  for (const { id, settings } of await listPublications(from.db))
    await eraseVisits(from, { publication: id, before: now - settings.retentionDays * DAY_MS });
  // Asked first, since a write takes the lock and most servers have published nothing.
  const stale = from.db
    .selectFrom("visitor_rates")
    .select("visitor")
    .where("minute_start", "<", now - MINUTE_MS);
  if (await stale.limit(1).executeTakeFirst())
    await from.db.deleteFrom("visitor_rates").where("visitor", "in", stale).execute();
}

/** After a publication was deleted with its persona. */
export async function eraseLeftovers(from: Erasable): Promise<void> {
  await eraseOrphans(from);
  await scrubDeleted(from.db);
}
