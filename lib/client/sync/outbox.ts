import { type BrowserDatabase, ofChat } from "../storage/database";
import { inTransaction, type SyncTransaction } from "./erase";

/** Has these chats sent whole. */
export async function oweAgain(tx: SyncTransaction, chatIds: readonly string[]): Promise<void> {
  const outbox = tx.objectStore("outbox");
  for (const id of chatIds) {
    const owed = new Set((await outbox.getAllKeys(ofChat(id))).map(([, key]) => key));
    const keys = ["", ...(await tx.objectStore("messages").getAllKeys(ofChat(id))).map(([, key]) => key)];
    await Promise.all(keys.filter((key) => !owed.has(key)).map((key) => outbox.put(0, [id, key])));
  }
}

/** The yes to the chats from before there was a copy on the server. */
export function sharePrivateChats(db: BrowserDatabase): Promise<void> {
  return inTransaction(db, async (tx) => {
    await oweAgain(tx, await tx.objectStore("private").getAllKeys());
    await tx.objectStore("private").clear();
  });
}

/** The chats with something to send. */
export async function owedChats(db: BrowserDatabase): Promise<string[]> {
  const [keys, unshared] = await Promise.all([db.getAllKeys("outbox"), db.getAllKeys("private")]);
  const ids = new Set(keys.map(([id]) => id));
  for (const id of unshared) ids.delete(id);
  return [...ids];
}
