import type { IDBPTransaction } from "idb";
import { stamped } from "@/lib/chat/stamps";
import { newId } from "@/lib/text/ids";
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
  await inTransaction(db, (tx) =>
    Promise.all(ids.flatMap((id) => [remove(tx, id), tx.objectStore("outbox").put(1, [id, ""])])),
  );
}

async function copyToDeleted(tx: SyncTransaction, from: string): Promise<string | undefined> {
  const chat = await tx.objectStore("chats").get(from);
  if (!chat) return undefined;
  const [id, now] = [newId(), Date.now()];
  await tx.objectStore("chats").put(stamped(chat, { ...chat, id, deletedAt: now }, now));
  await tx.objectStore("outbox").put(1, [id, ""]);
  for (const message of await tx.objectStore("messages").getAll(ofChat(from))) {
    await tx.objectStore("messages").put({ ...message, chatId: id });
    await tx.objectStore("outbox").put(1, [id, message.id]);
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
 * Follows another device that has erased a chat. That device never saw what was written here and not yet sent, so such
 * a chat moves to the deleted ones, under the id that this gives.
 */
export async function followErasure(tx: SyncTransaction, id: string): Promise<string | undefined> {
  const changes = await tx.objectStore("outbox").getAll(IDBKeyRange.bound([id, ""], [id, []], true));
  const keptId = changes.some(Boolean) ? await copyToDeleted(tx, id) : undefined;
  await remove(tx, id);
  return keptId;
}
