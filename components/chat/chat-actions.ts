import type { Chat } from "@/lib/chat/types";
import { offline } from "@/lib/client/api";
import { updateChat } from "@/lib/client/chat/store";

// What both a chat's menu and the palette offer.

export async function saveHtml(chat: Chat): Promise<void> {
  const { saveAsHtml } = await import("./save-html").catch(() => Promise.reject(offline()));
  await saveAsHtml(chat);
}

export function togglePin({ id, pinned }: Chat): void {
  updateChat(id, { pinned: !pinned || undefined });
}
