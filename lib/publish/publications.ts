import type { Selectable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { isShelf } from "@/lib/persona/shelves";
import type { Bilingual } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import type { PublicationSettings } from "./types";

export interface Publication {
  id: string;
  /** The persona's folded id, or its shelf while it is in the trash. */
  persona: string;
  release: number | null;
  lastLive: number;
  settings: PublicationSettings;
  spentToday: number;
  fault: { text: Bilingual; at: number } | null;
}

export type LivePublication = Publication & { release: number };

export const today = (): string => new Date().toISOString().slice(0, 10);

function toPublication(row: Selectable<Tables["publications"]>): Publication {
  const { id, persona, release, last_live: lastLive, settings, fault, day, spent } = row;
  const spentToday = day === today() ? spent : 0;
  return { id, persona, release, lastLive, spentToday, settings: JSON.parse(settings), fault: JSON.parse(fault) };
}

export const isLive = (publication: Publication | undefined): publication is LivePublication =>
  publication !== undefined && publication.release !== null && !isShelf(publication.persona);

export async function findPublication(db: Database, id: string): Promise<Publication | undefined> {
  // PostgreSQL refuses a NUL, and a stranger chooses this text.
  if (!/^\w+$/.test(id)) return undefined;
  const row = await db.selectFrom("publications").selectAll().where("id", "=", id).executeTakeFirst();
  return row && toPublication(row);
}

export async function publicationOf(db: Database, persona: string): Promise<Publication | undefined> {
  const row = await db
    .selectFrom("publications")
    .selectAll()
    .where("persona", "=", foldName(persona))
    .executeTakeFirst();
  return row && toPublication(row);
}

export async function listPublications(db: Database): Promise<Publication[]> {
  return (await db.selectFrom("publications").selectAll().orderBy("created_at", "desc").execute()).map(toPublication);
}

export async function getPublication(db: Database, id: string): Promise<Publication> {
  const publication = await findPublication(db, id);
  if (publication) return publication;
  throw new AppError("not_found", 404, [
    "There is no such publication. Its persona may have been deleted for good.",
    "没有这项发布。它的人设可能已被彻底删除。",
  ]);
}

/** A stranger is not told whether it ever existed. */
export function notPublished(): AppError {
  return new AppError("not_published", 404, [
    "This assistant is not available now. Ask whoever gave you its address.",
    "这个助手现在不可用。请联系给你地址的人。",
  ]);
}

export async function livePublication(db: Database, id: string): Promise<LivePublication> {
  const publication = await findPublication(db, id);
  if (isLive(publication)) return publication;
  throw notPublished();
}

export async function noteFault(db: Database, id: string, text: Bilingual | null): Promise<void> {
  const fault = JSON.stringify(text && { text, at: Date.now() });
  await db.updateTable("publications").set({ fault }).where("id", "=", id).execute();
}

export async function isListedOrigin(db: Database, origin: string): Promise<boolean> {
  return (await listPublications(db)).some(({ settings }) => settings.origins.includes(origin));
}

/** With its releases, keys, channels and conversations. */
export async function deletePublication(db: Database, id: string): Promise<void> {
  await db.deleteFrom("publications").where("id", "=", id).execute();
}
