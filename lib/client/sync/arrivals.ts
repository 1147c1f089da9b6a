import { mergeChats } from "@/lib/chat/sync";
import { newestLeaf } from "@/lib/chat/tree";
import type { Chat } from "@/lib/chat/types";
import { followAddress, loadThread, useChats } from "../chat/store";
import { composerKey } from "../chat/unsent";
import { withDatabase } from "../storage/database";
import { readLocal } from "../storage/local";
import { isRunning, stopTask } from "../tasks";

const { getState, setState } = useChats;

/** A chat goes to the branch on which it was last used, unless somebody is writing in it here. */
function withArrived(stored: Chat): Chat {
  const known = getState().chats[stored.id];
  const chat = mergeChats(stored, known ?? stored);
  const hasMoved = (stored.stamps?.headId ?? 0) > (known?.stamps?.headId ?? 0);
  const isInUse = isRunning(chat.id) || readLocal(composerKey(chat)) !== undefined;
  const [thread, head] = [getState().threads[chat.id], ((isInUse || !hasMoved) && known?.headId) || chat.headId];
  return thread && head ? { ...chat, headId: newestLeaf(thread, head) } : chat;
}

/** Brings this tab's memory up to what a sync has stored. */
export async function takeArrivals(ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  await Promise.all(ids.filter((id) => id in getState().threads).map(loadThread));
  const stored = await withDatabase((db) => {
    const { store } = db.transaction("chats");
    return Promise.all(ids.map((id) => store.get(id)));
  });
  const arrived = stored?.flatMap((chat) => (chat ? withArrived(chat) : [])) ?? [];
  setState(({ chats }) => ({ chats: { ...chats, ...Object.fromEntries(arrived.map((chat) => [chat.id, chat])) } }));
  for (const { id, deletedAt } of arrived) {
    if (!deletedAt) continue;
    stopTask(id);
    // The page then says that it was deleted, and offers to restore it.
    if (id === getState().currentId) await followAddress();
  }
}
