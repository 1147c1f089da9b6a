import { mergeChats } from "@/lib/chat/sync";
import { newestLeaf } from "@/lib/chat/tree";
import type { Chat } from "@/lib/chat/types";
import { loadThread, newChat, useChats } from "../chat/store";
import { withDatabase } from "../storage/database";
import { stopTask } from "../tasks";

const { getState, setState } = useChats;

/** The chat on screen stays on its own branch, and follows that as far as it now goes. */
function withArrived(stored: Chat): Chat {
  const { chats, threads, currentId } = getState();
  const known = chats[stored.id];
  const chat = mergeChats(stored, known ?? stored);
  const [thread, head] = [threads[chat.id], (chat.id === currentId && known?.headId) || chat.headId];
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
    if (id === getState().currentId) newChat();
  }
}
