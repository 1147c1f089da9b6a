import { randomUUID } from "node:crypto";
import type { Selectable } from "kysely";
import type { Database, Tables } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { MINUTE_MS } from "@/lib/publish/budget";
import type { Locale } from "@/lib/text/locale";
import type { PersonView, Standing } from "./types";

export const MAX_REQUESTS = 50;

export type Person = Selectable<Tables["channel_people"]>;

export function findPerson(db: Database, channel: string, sender: string): Promise<Person | undefined> {
  const ofChannel = db.selectFrom("channel_people").selectAll().where("channel", "=", channel);
  return ofChannel.where("sender", "=", sender).executeTakeFirst();
}

export async function listPeople(db: Database, channel: string): Promise<PersonView[]> {
  const rows = await db
    .selectFrom("channel_people")
    .select(["id", "name", "handle", "standing", "asked_at as askedAt"])
    .where("channel", "=", channel)
    .orderBy("asked_at", "desc")
    .execute();
  return rows.map((row) => ({ ...row, standing: row.standing as Standing }));
}

/** False if they had asked already. A full list loses its oldest request. */
export async function addRequest(
  db: Database,
  channel: string,
  who: { sender: string; name: string; handle: string; locale: Locale },
): Promise<boolean> {
  const blank = { standing: "asking", told_days: 0, last_notice: "", noticed_at: 0 };
  const added = await db
    .insertInto("channel_people")
    .values({ id: randomUUID(), channel, ...who, ...blank, asked_at: Date.now() })
    .onConflict((conflict) => conflict.columns(["channel", "sender"]).doNothing())
    .returning("id")
    .executeTakeFirst();
  const requests = db.selectFrom("channel_people").where("channel", "=", channel).where("standing", "=", "asking");
  await db
    .deleteFrom("channel_people")
    .where("channel", "=", channel)
    .where("standing", "=", "asking")
    .where("id", "not in", requests.select("id").orderBy("asked_at", "desc").limit(MAX_REQUESTS))
    .execute();
  return added !== undefined;
}

export async function setStanding(db: Database, channel: string, id: string, standing: Standing): Promise<void> {
  const own = db.updateTable("channel_people").set({ standing }).where("channel", "=", channel).where("id", "=", id);
  if (/^[\w-]+$/.test(id) && (await own.returning("id").executeTakeFirst())) return;
  throw new AppError("not_found", 404, [
    "That person is no longer in the list. Ask them to write to the bot again.",
    "这个人已不在列表中。请让对方再给机器人发一条消息。",
  ]);
}

/** The same notice goes to one person at most once a minute. */
export async function mayNotify(db: Database, id: string, notice: string): Promise<boolean> {
  const now = Date.now();
  const noted = await db
    .updateTable("channel_people")
    .set({ last_notice: notice, noticed_at: now })
    .where("id", "=", id)
    .where((row) => row.or([row("last_notice", "!=", notice), row("noticed_at", "<", now - MINUTE_MS)]))
    .returning("id")
    .executeTakeFirst();
  return noted !== undefined;
}
