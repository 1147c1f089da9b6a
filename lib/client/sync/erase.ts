import type { IDBPTransaction } from "idb";
import { stamped } from "@/lib/chat/stamps";
import { textKey } from "@/lib/text/ids";
import { CHAT_STORES } from "../chat/repository";
import { type BrowserDatabase, ofChat, type Stores } from "../storage/database";

export const SYNC_STORES = [...CHAT_STORES, "erased", "private", "sync"] as const;
export type SyncTransaction = IDBPTransaction<Stores, typeof SYNC_STORES, "readwrite">;

export async function inTransaction<T>(db: BrowserDatabase, work: (tx: SyncTransaction) => Promise<T>): Promise<T> {
  const tx = db.transaction(SYNC_STORES, "readwrite");
  const [result] = await Promise.all([work(tx), tx.done]);
  return result;
}

function remove(tx: SyncTransaction, id: string): Promise<unknown> {
  return Promise.all([
    ...CHAT_STORES.map((name) => tx.objectStore(name).delete(name === "chats" ? id : ofChat(id))),
    tx.objectStore("private").delete(id),
    tx.objectStore("erased").put(true, id),
  ]);
}

/** For good: here at once, and on the other devices once the server has been told. */
export async function eraseIn(db: BrowserDatabase, ids: readonly string[]): Promise<void> {
  await inTransaction(db, async (tx) => {
    const seen = (await tx.objectStore("sync").get("place"))?.seq ?? 0;
    await Promise.all(ids.flatMap((id) => [remove(tx, id), tx.objectStore("outbox").put(seen + 1, [id, ""])]));
  });
}

/** Under an id that every device would choose, so that several of them keep one chat. */
async function copyToDeleted(tx: SyncTransaction, from: string): Promise<string | undefined> {
  const [chats, messages, outbox] = [tx.objectStore("chats"), tx.objectStore("messages"), tx.objectStore("outbox")];
  const chat = await chats.get(from);
  if (!chat) return undefined;
  let id = textKey(`kept ${from}`);
  while (await tx.objectStore("erased").get(id)) id = textKey(`kept ${id}`);
  const now = Date.now();
  if (!(await chats.get(id))) {
    await chats.put(stamped(chat, { ...chat, id, deletedAt: now }, now));
    await outbox.put(1, [id, ""]);
  }
  if (await tx.objectStore("private").get(from)) await tx.objectStore("private").put(true, id);
  for (const message of await messages.getAll(ofChat(from))) {
    const known = await messages.get([id, message.id]);
    if (known && (known.changedAt ?? 0) >= (message.changedAt ?? 0)) continue;
    await messages.put({ ...message, chatId: id });
    await outbox.put(1, [id, message.id]);
  }
  for (const name of ["requests", "texts"] as const) {
    const store = tx.objectStore(name);
    for (const [, key] of await store.getAllKeys(ofChat(from))) {
      const value = await store.get([from, key]);
      if (value !== undefined) await store.put(value, [id, key]);
    }
  }
  return id;
}

/**
 * Follows another device that has erased a chat. Where that device never saw some of its messages, the chat moves to
 * the deleted ones, under the id that this gives.
 */
export async function followErasure(tx: SyncTransaction, id: string, isContested = false): Promise<string | undefined> {
  const changes = await tx.objectStore("outbox").getAll(IDBKeyRange.bound([id, ""], [id, []], true));
  const isUnseen = isContested || changes.some(Boolean) || (await tx.objectStore("private").get(id));
  const keptId = isUnseen ? await copyToDeleted(tx, id) : undefined;
  await remove(tx, id);
  return keptId;
}
