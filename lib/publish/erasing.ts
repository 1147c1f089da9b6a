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
export async function eraseOrphans({ db, dataDir }: Erasable): Promise<void> {
  const present = db.selectFrom("visits").select("visitor");
  const orphans = db
    .selectFrom("memories")
    .select("actor")
    .where("actor", "like", `${VISITOR_PREFIX}%`)
    .where("actor", "not in", present);
  if (await orphans.limit(1).executeTakeFirst())
    await db.deleteFrom("memories").where("actor", "in", orphans).execute();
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
  const visitors = [...new Set([...gone.map((row) => row.visitor), ...(visitor ? [visitor] : [])])];
  if (visitors.length > 0) await from.forgetReadings(visitors);
  if (gone.length === 0) return 0;
  await eraseOrphans(from);
  await scrubDeleted(from.db);
  return gone.length;
}

export async function eraseExpired(from: Erasable): Promise<void> {
  const now = Date.now();
  for (const { id, settings } of await listPublications(from.db))
    await eraseVisits(from, { publication: id, before: now - settings.retentionDays * DAY_MS });
  await eraseOrphans(from);
  // Asked first, since a write takes the lock and most servers have published nothing.
  const stale = from.db
    .selectFrom("visitor_rates")
    .select("visitor")
    .where("minute_start", "<", now - MINUTE_MS);
  if (await stale.limit(1).executeTakeFirst())
    await from.db.deleteFrom("visitor_rates").where("visitor", "in", stale).execute();
}

/** For work that may delete publications, whose visitors' memories, files and readings no key leads to. */
export async function erasingLeftovers(from: Erasable, work: () => Promise<unknown>): Promise<void> {
  const visitors = async (): Promise<string[]> =>
    (await from.db.selectFrom("visits").select("visitor").distinct().execute()).map(({ visitor }) => visitor);
  const before = await visitors();
  await work();
  const left = new Set(await visitors());
  await from.forgetReadings(before.filter((visitor) => !left.has(visitor)));
  await eraseOrphans(from);
  await scrubDeleted(from.db);
}
