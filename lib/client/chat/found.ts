import { create } from "zustand";
import { pathTo } from "@/lib/chat/tree";
import { openChat, switchBranch, threadOf, useChats } from "./store";

/** The message at which a search has opened its chat. */
export interface Found {
  chatId: string;
  messageId: string;
  words: RegExp[];
}

export const useFound = create<{ found?: Found }>(() => ({}));

/** Goes to the branch that holds the message, where the one on screen does not. */
export async function openAt(found: Found): Promise<void> {
  const { chatId, messageId } = found;
  useFound.setState({ found });
  await openChat(chatId);
  const state = useChats.getState();
  const path = pathTo(threadOf(state, chatId), state.chats[chatId]?.headId ?? null);
  if (!path.some(({ id }) => id === messageId)) switchBranch(chatId, messageId);
}
