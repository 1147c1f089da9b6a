import { MAX_PUSH_BYTES, MAX_RECORDS, type Pushed, type SyncRecord } from "@/lib/chat/sync";
import { textKeys } from "@/lib/chat/unpacking";
import { bulkKeys } from "../chat/repository";
import { ofChat, type SyncPlace } from "../storage/database";
import { inTransaction } from "./erase";
import type { Link } from "./link";
import { owedChats } from "./outbox";
import { takeRecords } from "./pull";

const CHATS_AT_ONCE = 50;
/** Under the megabyte that proxies allow by default, even in Chinese. A larger record goes alone. */
const BATCH_CHARACTERS = 300_000;
const MOST_CHARACTERS = MAX_PUSH_BYTES / 3 - 1000;

type Key = [chatId: string, key: string];

/** What one chat owes, as it stood at one moment. */
interface Debt {
  id: string;
  marks: [Key, number | undefined][];
  records: SyncRecord[];
  texts: Key[];
}

async function debtOf({ db }: Link, id: string): Promise<Debt> {
  const tx = db.transaction(["outbox", "erased", "chats", "messages", "requests"]);
  const outbox = tx.objectStore("outbox");
  const [keys, values] = await Promise.all([outbox.getAllKeys(ofChat(id)), outbox.getAll(ofChat(id))]);
  const marks = keys.map((key, at): Debt["marks"][number] => [key, values[at]]);
  if (await tx.objectStore("erased").get(id)) return { id, marks, records: [{ kind: "erased", chat: id }], texts: [] };
  const read = async (key: Key) => {
    const message = await tx.objectStore("messages").get(key);
    return message ? [{ message, requests: await tx.objectStore("requests").get(key) }] : [];
  };
  const stored = (await Promise.all(keys.map(read))).flat();
  const chat = await tx.objectStore("chats").get(id);
  const texts = new Set(stored.flatMap(({ message, requests = [] }) => [...bulkKeys(message), ...textKeys(requests)]));
  const records = stored.map((value): SyncRecord => ({ kind: "message", chat: id, value }));
  // Last, so that no device is shown a chat whose head it lacks.
  if (chat) records.push({ kind: "chat", chat: id, value: chat });
  return { id, marks, records, texts: [...texts].map((key) => [id, key]) };
}

/** Each request repeats most texts of the last, and those the server has. */
async function* recordsOf(link: Link, debts: readonly Debt[]): AsyncGenerator<SyncRecord, void> {
  const wanted = debts.flatMap(({ texts }) => texts);
  for (let from = 0; from < wanted.length; from += MAX_RECORDS) {
    const texts = wanted.slice(from, from + MAX_RECORDS);
    for (const [chat, key] of await link.post<Key[]>("/api/sync/lacking", { texts })) {
      const value = await link.db.get("texts", [chat, key]);
      if (value !== undefined) yield { kind: "text", chat, key, value };
    }
  }
  yield* debts.flatMap(({ records }) => records);
}

/** Gives the chats that hold something too large to send. They stay owed. */
async function pay(link: Link, place: SyncPlace, debts: readonly Debt[]): Promise<string[]> {
  const [erased, tooLarge] = [new Set<string>(), new Set<string>()];
  let [records, characters]: [SyncRecord[], number] = [[], 0];
  const flush = async (): Promise<void> => {
    if (records.length === 0) return;
    for (const id of (await link.post<Pushed>("/api/sync/push", { ...place, records })).erased) erased.add(id);
    [records, characters] = [[], 0];
  };
  for await (const record of recordsOf(link, debts)) {
    const size = JSON.stringify(record).length;
    if (size > MOST_CHARACTERS) tooLarge.add(record.chat);
    if (tooLarge.has(record.chat)) continue;
    if (characters + size > BATCH_CHARACTERS || records.length === MAX_RECORDS) await flush();
    records.push(record);
    characters += size;
  }
  await flush();
  // Before the marks are cleared, since they tell what the server never had.
  await takeRecords(
    link,
    [...erased].map((chat) => ({ kind: "erased", chat })),
  );
  const paid = debts.flatMap(({ id, marks }) => (tooLarge.has(id) ? [] : marks));
  await inTransaction(link.db, (tx) => {
    const outbox = tx.objectStore("outbox");
    return Promise.all(paid.map(async ([key, mark]) => (await outbox.get(key)) === mark && outbox.delete(key)));
  });
  return [...tooLarge];
}

export async function push(link: Link, place: SyncPlace): Promise<{ tooLarge: string[] }> {
  const ids = (await owedChats(link.db)).filter((id) => !link.isBusy(id));
  const tooLarge: string[] = [];
  for (let from = 0; from < ids.length; from += CHATS_AT_ONCE) {
    const debts = await Promise.all(ids.slice(from, from + CHATS_AT_ONCE).map((id) => debtOf(link, id)));
    tooLarge.push(...(await pay(link, place, debts)));
  }
  return { tooLarge };
}
