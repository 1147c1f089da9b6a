import { randomUUID } from "node:crypto";
import type { Selectable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { hashOf } from "./keys";
import type { StoredTurn, TurnDetail, Visitor, VisitorTurn } from "./types";

export const VISITOR_PREFIX = "visitor:";

/** Keys a visitor's rows. It is of one publication, and a page's secret cannot be had back from it. */
export function actorIdOf(publication: string, { via, id }: Pick<Visitor, "via" | "id">): string {
  return VISITOR_PREFIX + hashOf(JSON.stringify([publication, via, id])).slice(0, 32);
}

export async function findOpenVisit(db: Database, publication: string, visitor: Visitor): Promise<string | undefined> {
  const own = db.selectFrom("visits").select("id").where("visitor", "=", actorIdOf(publication, visitor));
  return (await own.where("is_open", "=", 1).orderBy("started_at", "desc").limit(1).executeTakeFirst())?.id;
}

/** One that is not open is a single call by a key's holder, who keeps the history. */
export async function startVisit(
  db: Database,
  publication: string,
  visitor: Visitor,
  isOpen: boolean,
): Promise<string> {
  const [id, now] = [randomUUID(), Date.now()];
  const who = { visitor: actorIdOf(publication, visitor), via: visitor.via, label: visitor.label ?? "" };
  await db
    .insertInto("visits")
    .values({ id, publication, ...who, is_open: Number(isOpen), flags: 0, started_at: now, last_at: now })
    .execute();
  return id;
}

/** The next message starts a new conversation. The author can still read the old one. */
export async function resetVisit(db: Database, publication: string, visitor: Visitor): Promise<void> {
  await db.updateTable("visits").set({ is_open: 0 }).where("visitor", "=", actorIdOf(publication, visitor)).execute();
}

export async function dropIfEmpty(db: Database, visit: string): Promise<void> {
  const turns = db.selectFrom("visit_turns").select("number").where("visit", "=", visit);
  await db
    .deleteFrom("visits")
    .where("id", "=", visit)
    .where(({ not, exists }) => not(exists(turns)))
    .execute();
}

function toTurn({ number, question, reply, detail, thumb, made_at }: Selectable<Tables["visit_turns"]>): StoredTurn {
  return { number, question, reply, thumb: Math.sign(thumb), at: made_at, ...JSON.parse(detail) };
}

export function forVisitor({ number, question, reply, outcome, isReplaced, thumb, at }: StoredTurn): VisitorTurn {
  return { number, question, reply, outcome, isReplaced, thumb, at };
}

/** The last `limit`, oldest first. */
export async function turnsOf(db: Database, visit: string, limit: number): Promise<StoredTurn[]> {
  const newest = db.selectFrom("visit_turns").selectAll().where("visit", "=", visit).orderBy("number", "desc");
  return (await newest.limit(limit).execute()).reverse().map(toTurn);
}

async function countFlags(db: Database, visit: string): Promise<void> {
  const flags = db
    .selectFrom("visit_turns")
    .select(({ fn }) => fn.countAll<number>().as("flags"))
    .where("visit", "=", visit)
    .where((turn) => turn.or([turn("thumb", "=", -1), turn("was_held", "=", 1)]));
  await db.updateTable("visits").set({ flags }).where("id", "=", visit).execute();
}

/** PostgreSQL stores no NUL. */
const storable = (text: string): string => text.replaceAll("\0", "").toWellFormed();

/** Undefined if the conversation was deleted meanwhile, which then stays deleted. */
export function addTurn(
  db: Database,
  visit: string,
  { question, reply, ...detail }: Pick<StoredTurn, "question" | "reply"> & TurnDetail,
): Promise<StoredTurn | undefined> {
  return db.transaction().execute(async (transaction) => {
    const made_at = Date.now();
    const touching = transaction.updateTable("visits").set({ last_at: made_at }).where("id", "=", visit);
    if (!(await touching.returning("id").executeTakeFirst())) return undefined;
    const [last] = await turnsOf(transaction, visit, 1);
    const was_held = Number(detail.held.length > 0);
    const texts = { question: storable(question), reply: storable(reply), detail: JSON.stringify(detail) };
    const row = { visit, number: (last?.number ?? 0) + 1, thumb: 0, was_held, made_at, ...texts };
    await transaction.insertInto("visit_turns").values(row).execute();
    if (was_held) await countFlags(transaction, visit);
    return toTurn(row);
  });
}

/** False if there is no such turn. */
export async function setThumb(
  db: Database,
  visit: string,
  number: number,
  thumb: VisitorTurn["thumb"],
): Promise<boolean> {
  const turn = db.updateTable("visit_turns").set({ thumb }).where("visit", "=", visit).where("number", "=", number);
  if (!(await turn.returning("number").executeTakeFirst())) return false;
  await countFlags(db, visit);
  return true;
}
