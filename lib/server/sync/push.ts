import { mergeChats, type Pushed } from "@/lib/chat/sync";
import type { Chat } from "@/lib/chat/types";
import type { Database, Tables } from "@/lib/db/schema";
import { scrubDeleted } from "@/lib/db/scrub";
import { textKey } from "@/lib/text/ids";
import { requireCopy } from "./copy";
import type { Push } from "./schemas";

type Row = Pick<Tables["chat_records"], "chat" | "kind" | "key" | "stamp" | "value">;

/** A text never changes, and a message gives way only to a later one. A merged chat always takes the old one's place. */
function toRow(record: Push["records"][number], chats: Map<string, Chat>, contested: Set<string>, seq: number): Row {
  const { chat, kind } = record;
  if (record.kind === "erased")
    return { chat, kind, key: "", stamp: 0, value: JSON.stringify(contested.has(chat) ? { isContested: true } : null) };
  if (record.kind === "text") return { chat, kind, key: record.key, stamp: 0, value: JSON.stringify(record.value) };
  if (record.kind === "message") {
    const { id, changedAt = 0 } = record.value.message;
    // An imported message may have any id, and a key must suit an index.
    return { chat, kind, key: textKey(id), stamp: changedAt, value: JSON.stringify(record.value) };
  }
  const sent: Chat = { personaId: null, ...record.value };
  chats.set(chat, mergeChats(sent, chats.get(chat) ?? sent));
  return { chat, kind, key: "", stamp: seq, value: JSON.stringify(chats.get(chat)) };
}

/** The chats being erased in which another device has written since the eraser last looked. */
async function contestedIn(db: Database, actor: string, { device, records }: Push): Promise<Set<string>> {
  const contested = new Set<string>();
  for (const record of records) {
    if (record.kind !== "erased" || record.seen === undefined) continue;
    const unseen = await db
      .selectFrom("chat_records")
      .select("seq")
      .where("actor", "=", actor)
      .where("chat", "=", record.chat)
      .where("kind", "=", "message")
      .where("device", "!=", device)
      .where("seq", ">", record.seen)
      .limit(1)
      .executeTakeFirst();
    if (unseen) contested.add(record.chat);
  }
  return contested;
}

async function write(db: Database, actor: string, { copy, device, records }: Push): Promise<Pushed> {
  // Writing this row first makes other servers wait, so records become visible in the order of their numbers.
  const ownCopy = db.updateTable("chat_copies").where("actor", "=", actor);
  const locked = await ownCopy.set({ actor }).returningAll().executeTakeFirst();
  // By the clock, so that no number is given out twice after a backup was put back.
  const first = Math.max(requireCopy(locked, copy).seq + 1, Date.now() * 1000);
  if (records.length === 0) return { erased: [] };

  const known = await db
    .selectFrom("chat_records")
    .select(["chat", "kind", "value"])
    .where("actor", "=", actor)
    .where("chat", "in", [...new Set(records.map(({ chat }) => chat))])
    .where("kind", "in", ["chat", "erased"])
    .execute();
  const erased = known.flatMap(({ chat, kind }) => (kind === "erased" ? chat : []));
  const erasing = records.flatMap(({ chat, kind }) => (kind === "erased" && !erased.includes(chat) ? chat : []));
  const chats = new Map<string, Chat>(known.map(({ chat, value }) => [chat, JSON.parse(value)]));
  const contested = await contestedIn(db, actor, { copy, device, records });
  if (erasing.length > 0)
    await db.deleteFrom("chat_records").where("actor", "=", actor).where("chat", "in", erasing).execute();

  const rows = new Map<string, Tables["chat_records"]>();
  for (const [at, record] of records.entries()) {
    if (erased.includes(record.chat) || (record.kind !== "erased" && erasing.includes(record.chat))) continue;
    const row = toRow(record, chats, contested, first + at);
    const name = `${row.chat} ${row.kind} ${row.key}`;
    if (row.stamp > (rows.get(name)?.stamp ?? -1))
      rows.set(name, { ...row, actor, device, seq: first + at, size: row.value.length });
  }
  if (rows.size === 0) return { erased };
  await db
    .insertInto("chat_records")
    .values([...rows.values()])
    .onConflict((conflict) =>
      conflict
        .columns(["actor", "chat", "kind", "key"])
        .doUpdateSet(({ ref }) => ({
          stamp: ref("excluded.stamp"),
          seq: ref("excluded.seq"),
          device: ref("excluded.device"),
          size: ref("excluded.size"),
          value: ref("excluded.value"),
        }))
        .whereRef("excluded.stamp", ">", "chat_records.stamp"),
    )
    .execute();
  const seq = first + records.length;
  await ownCopy.set({ seq }).execute();
  await db.insertInto("chat_pushes").values({ actor, first_seq: first, last_seq: seq }).execute();
  return { erased, seq };
}

export async function push(db: Database, actor: string, sent: Push): Promise<Pushed> {
  const pushed = await db.transaction().execute((transaction) => write(transaction, actor, sent));
  if (sent.records.some(({ kind }) => kind === "erased")) await scrubDeleted(db);
  return pushed;
}

export async function lackingTexts(
  db: Database,
  actor: string,
  texts: readonly [chat: string, key: string][],
): Promise<[string, string][]> {
  if (texts.length === 0) return [];
  const rows = await db
    .selectFrom("chat_records")
    .select(["chat", "key"])
    .where("actor", "=", actor)
    .where("chat", "in", [...new Set(texts.map(([chat]) => chat))])
    .where("kind", "=", "text")
    .execute();
  const held = new Set(rows.map(({ chat, key }) => `${chat} ${key}`));
  return texts.filter((text) => !held.has(text.join(" ")));
}
