import type { Chat } from "@/lib/chat/types";
import { sweepHeld } from "../attachments/held";
import { withDatabase } from "../storage/database";
import { eraseIn } from "../sync/erase";
import { tellTabs } from "../tabs";
import { stopTask } from "../tasks";
import { forgetInputs } from "./inputs";
import { eraseOnServer, forgetOnServer } from "./server-traces";
import { dropChats, loadThread, newChat, openChat, updateChat, useChats } from "./store";
import { forgetUnsent } from "./unsent";

// A deleted chat stays whole, with its files, until it is erased.

async function forgetQuestions(chatId: string): Promise<void> {
  const messages = Object.values(await loadThread(chatId));
  forgetInputs(messages.filter(({ role }) => role === "user").map(({ content }) => content));
}

/** Leaves a blank chat with the same persona in place of an open one. */
export async function deleteChat({ id, personaId, model }: Chat): Promise<void> {
  stopTask(id);
  updateChat(id, { deletedAt: Date.now() });
  void forgetOnServer(id);
  if (useChats.getState().currentId === id) newChat({ personaId, model });
  await forgetQuestions(id);
}

export async function restoreChat(id: string): Promise<void> {
  if (!useChats.getState().chats[id]) return;
  updateChat(id, { deletedAt: undefined });
  await openChat(id);
}

/** For good. One that another tab has restored in the meantime stays. */
export async function eraseChats(wanted: readonly string[]): Promise<void> {
  const chats = Object.values(useChats.getState().chats).filter(
    ({ id, deletedAt }) => deletedAt && wanted.includes(id),
  );
  const ids = chats.map(({ id }) => id);
  for (const chat of chats) forgetUnsent(chat);
  const erasing = withDatabase((db) => eraseIn(db, ids));
  dropChats(ids);
  tellTabs("erased", ids);
  void eraseOnServer(...ids);
  await erasing;
  await sweepHeld();
}
