import { MAX_RECORDS, type Pulled, type SyncRecord } from "@/lib/chat/sync";
import type { Database } from "@/lib/db/schema";
import { copyOf, requireCopy } from "./copy";
import type { Pull } from "./schemas";

const PAGE_CHARACTERS = 1_000_000;

async function wasGivenOut(db: Database, actor: string, seq: number): Promise<boolean> {
  if (seq === 0) return true;
  const pushes = db.selectFrom("chat_pushes").select("first_seq").where("actor", "=", actor);
  const next = await pushes.where("last_seq", ">=", seq).orderBy("last_seq").limit(1).executeTakeFirst();
  return next !== undefined && next.first_seq <= seq;
}

/** What has changed since `seq`, oldest first. A browser is not sent its own messages, but each chat as it was merged. */
export async function pull(db: Database, actor: string, { copy, device, seq, sent = 0 }: Pull): Promise<Pulled> {
  const { seq: newest } = requireCopy(await copyOf(db, actor), copy);
  const isKnown = (await wasGivenOut(db, actor, seq)) && (await wasGivenOut(db, actor, sent));
  if (!isKnown) return { records: [], seq: 0, hasMore: true, isRewound: true };
  const changed = db
    .selectFrom("chat_records")
    .where("actor", "=", actor)
    .where("seq", ">", seq)
    .where((row) => row.or([row("device", "!=", device), row("kind", "=", "chat")]))
    .orderBy("seq");
  const sizes = await changed.select(["seq", "size"]).where("seq", "<=", newest).limit(MAX_RECORDS).execute();
  let room = PAGE_CHARACTERS;
  const filling = sizes.find(({ size }, at) => {
    room -= size;
    return room <= 0 || at === MAX_RECORDS - 1;
  });
  const last = filling?.seq ?? newest;
  const rows = await changed.select(["chat", "kind", "key", "value"]).where("seq", "<=", last).execute();
  const records = rows.map(({ value, ...row }) => ({ ...row, value: JSON.parse(value) }) as SyncRecord);
  return { records, seq: last, hasMore: last < newest };
}
