import type { Chat } from "@/lib/chat/types";
import { readSession, writeSession } from "../storage/session";
import { updateChat, useChats } from "./store";

// A blank chat is not stored, and a reload makes another. So the tab remembers the choice until the chat begins.

const keyOf = ({ personaId }: Chat): string => `greeting:${personaId}`;

export function chooseGreeting(chat: Chat, greeting: number): void {
  if (!chat.headId) writeSession(keyOf(chat), `${greeting} ${chat.id}`);
  updateChat(chat.id, { greeting: greeting || undefined });
}

/** Gives a blank chat this tab's choice for its persona, and never another persona's. */
export function restoreGreeting(chat: Chat): void {
  if (chat.headId) return;
  const [chosen, chosenIn = ""] = readSession(keyOf(chat))?.split(" ") ?? [];
  const isSpent = Boolean(useChats.getState().chats[chosenIn]?.headId);
  const greeting = (!isSpent && Number(chosen)) || 0;
  if (greeting !== (chat.greeting ?? 0)) chooseGreeting(chat, greeting);
}
