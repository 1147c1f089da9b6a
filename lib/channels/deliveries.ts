import type { Database } from "@/lib/db/schema";
import type { Locale } from "@/lib/text/locale";
import type { Address } from "./adapter";
import type { Lease } from "./lease";

/** Telegram keeps an update for a day, and DingTalk repeats one within minutes. */
const REMEMBERED_MS = 24 * 3_600_000;

/** How far a message has come. Each step is stored, so that any server can take the next. */
export interface Work {
  version: 1;
  from: Address;
  locale: Locale;
  text: string | null;
  sentAt: number;
  /** When the attempts at its present step began. */
  attempts: number[];
  /** Once there is an answer, its parts that are still to be sent. */
  unsent?: string[];
  /** The retention that those parts tell of. */
  tellsDays?: number;
  /** It goes out even to someone who is not let in. */
  isForAnyone?: boolean;
}

export interface Delivery {
  id: string;
  chat: string;
  work: Work;
}

let lastPlace = 0;

/** The claim: false if the message has been here before. With no work, it is only remembered. */
export async function claim(
  db: Database,
  row: { channel: string; id: string; chat: string; sender: string },
  work: Work | null,
): Promise<boolean> {
  const now = Date.now();
  lastPlace = Math.max(lastPlace + 1, now * 1000);
  const added = await db
    .insertInto("channel_deliveries")
    .values({ ...row, place: lastPlace, received_at: now, work: work && JSON.stringify(work) })
    .onConflict((conflict) => conflict.columns(["channel", "id"]).doNothing())
    .returning("id")
    .executeTakeFirst();
  return added !== undefined;
}

const waiting = (db: Database, channel: string) =>
  db.selectFrom("channel_deliveries").where("channel", "=", channel).where("work", "is not", null);

export async function waitingChats(db: Database, channel: string): Promise<string[]> {
  return (await waiting(db, channel).select("chat").distinct().execute()).map(({ chat }) => chat);
}

/** Of one sender, or else of all. */
export async function countWaiting(db: Database, channel: string, sender?: string): Promise<number> {
  const all = waiting(db, channel).select(({ fn }) => fn.countAll().as("count"));
  return Number((await (sender === undefined ? all : all.where("sender", "=", sender)).executeTakeFirst())?.count);
}

export async function nextDelivery(db: Database, channel: string, chat: string): Promise<Delivery | undefined> {
  const ofChat = waiting(db, channel).select(["id", "work"]).where("chat", "=", chat);
  const row = await ofChat.orderBy("place").limit(1).executeTakeFirst();
  return row?.work ? { id: row.id, chat, work: JSON.parse(row.work) } : undefined;
}

/** Null ends it, and drops its text. False if the lease has passed to another, whose work this then is. */
export async function saveWork(db: Database, lease: Lease, id: string, work: Work | null): Promise<boolean> {
  const held = db.selectFrom("channels").select("channels.id").where("holder", "=", lease.holder);
  const saved = await db
    .updateTable("channel_deliveries")
    .set({ work: work && JSON.stringify(work) })
    .where("channel", "=", lease.channel)
    .where("channel", "in", held)
    .where("id", "=", id)
    .returning("id")
    .executeTakeFirst();
  return saved !== undefined;
}

export async function dropOldDeliveries(db: Database): Promise<void> {
  const before = Date.now() - REMEMBERED_MS;
  // Asked first, since a write takes the lock.
  const old = db.selectFrom("channel_deliveries").select("id").where("received_at", "<", before);
  if (await old.limit(1).executeTakeFirst())
    await db.deleteFrom("channel_deliveries").where("received_at", "<", before).execute();
}
