import { MAX_RECORDS, type Pushed, type SyncRecord } from "@/lib/chat/sync";
import { textKeys } from "@/lib/chat/unpacking";
import { oneOf } from "@/lib/errors";
import { ApiError } from "../api";
import { bulkKeys } from "../chat/repository";
import { ofChat, type SyncPlace } from "../storage/database";
import { inTransaction } from "./erase";
import type { Link } from "./link";
import { owedChats } from "./outbox";
import { takeRecords } from "./pull";

const CHATS_AT_ONCE = 50;
/** Under the megabyte that proxies allow by default, even in Chinese. A larger record goes alone. */
const BATCH_CHARACTERS = 300_000;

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
  if (await tx.objectStore("erased").get(id)) {
    const mark = await outbox.get([id, ""]);
    return {
      id,
      marks,
      records: [{ kind: "erased", chat: id, seen: mark ? Math.floor(mark) - 1 : undefined }],
      texts: [],
    };
  }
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

async function pay(link: Link, { copy, device }: SyncPlace, debts: readonly Debt[]): Promise<void> {
  const erased = new Set<string>();
  let [records, characters, sent]: [SyncRecord[], number, number] = [[], 0, 0];
  const flush = async (): Promise<void> => {
    if (records.length === 0) return;
    const pushed = await link.post<Pushed>("/api/sync/push", { copy, device, records });
    for (const id of pushed.erased) erased.add(id);
    [records, characters, sent] = [[], 0, pushed.seq ?? sent];
  };
  for await (const record of recordsOf(link, debts)) {
    const size = JSON.stringify(record).length;
    if (characters + size > BATCH_CHARACTERS || records.length === MAX_RECORDS) await flush();
    records.push(record);
    characters += size;
  }
  await flush();
  // What has a message to send is kept among the deleted. Of the others, the next pull tells whether they are.
  const unheard = debts.filter(({ id, marks }) => erased.has(id) && marks.some(([[, key], mark]) => key && mark));
  await takeRecords(
    link,
    unheard.map(({ id }) => ({ kind: "erased", chat: id })),
  );
  await inTransaction(link.db, async (tx) => {
    const [outbox, place] = [tx.objectStore("outbox"), await tx.objectStore("sync").get("place")];
    // Another tab has started over meanwhile.
    if (place?.device !== device) return;
    if (sent) await tx.objectStore("sync").put({ ...place, sent }, "place");
    const marks = debts.flatMap((debt) => debt.marks);
    await Promise.all(marks.map(async ([key, mark]) => (await outbox.get(key)) === mark && outbox.delete(key)));
  });
}

/** A proxy that finds a body too large answers in words of its own, which pass for being offline. */
const mayBeOfChat = oneOf("bad_request", "too_large", "offline");

/** Gives the chats that the server would not take. They stay owed, and hold up no other. */
async function payEach(link: Link, place: SyncPlace, ids: readonly string[]): Promise<string[]> {
  try {
    await pay(link, place, await Promise.all(ids.map((id) => debtOf(link, id))));
    return [];
  } catch (error) {
    if (!(error instanceof ApiError && mayBeOfChat(error.wire))) throw error;
  }
  // This throws if it is the server that is away.
  await link.post("/api/sync/lacking", { texts: [] });
  if (ids.length === 1) return [...ids];
  const half = ids.length >> 1;
  return [...(await payEach(link, place, ids.slice(0, half))), ...(await payEach(link, place, ids.slice(half)))];
}

export async function push(link: Link, place: SyncPlace): Promise<{ refused: string[] }> {
  const ids = (await owedChats(link.db)).filter((id) => !link.isBusy(id));
  const refused: string[] = [];
  for (let from = 0; from < ids.length; from += CHATS_AT_ONCE)
    refused.push(...(await payEach(link, place, ids.slice(from, from + CHATS_AT_ONCE))));
  return { refused };
}
