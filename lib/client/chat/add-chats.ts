import type { Chat, Message } from "@/lib/chat/types";
import type { ChatWithMessages } from "@/lib/chat/write-archive";
import { repository } from "./repository";
import { loadChats, putChats, useChats } from "./store";

export interface Added {
  /** New to this browser, or brought back from the deleted chats. */
  added: number;
  /** Already here, and given the messages that they lacked. */
  extended: number;
  unchanged: number;
  /** The id that each entry has here, in order. */
  ids: string[];
}

interface Twin {
  chat: Chat;
  messages: Message[];
}

/** The same chat may be here under another id, as after an import by an earlier version. */
async function twinOf({ chat, messages }: ChatWithMessages, sameAge: readonly Chat[]): Promise<Twin | undefined> {
  const known = useChats.getState().chats[chat.id];
  if (known) return { chat: known, messages: await repository.messages(known.id) };
  const ids = new Set(messages.map(({ id }) => id));
  for (const other of sameAge) {
    const held = await repository.messages(other.id);
    if (held.some(({ id, parentId }) => parentId === null && ids.has(id))) return { chat: other, messages: held };
  }
  return undefined;
}

/** Adds what this browser lacks, and overwrites nothing. A chat is known by its id, and so is a message in it. */
export async function addChats(entries: readonly ChatWithMessages[]): Promise<Added> {
  await loadChats();
  const byAge = new Map<number, Chat[]>();
  for (const chat of Object.values(useChats.getState().chats))
    byAge.set(chat.createdAt, [...(byAge.get(chat.createdAt) ?? []), chat]);
  const result: Added = { added: 0, extended: 0, unchanged: 0, ids: [] };
  const changes = new Map<string, ChatWithMessages>();
  for (const entry of entries) {
    const twin = changes.get(entry.chat.id) ?? (await twinOf(entry, byAge.get(entry.chat.createdAt) ?? []));
    const id = twin?.chat.id ?? entry.chat.id;
    const held = new Set(twin?.messages.map((message) => message.id));
    const missing = entry.messages.filter((one) => !held.has(one.id)).map((one) => ({ ...one, chatId: id }));
    const kind = !twin || twin.chat.deletedAt ? "added" : missing.length > 0 ? "extended" : "unchanged";
    result[kind]++;
    result.ids.push(id);
    if (kind === "unchanged") continue;
    const { headId, updatedAt } = twin && twin.chat.updatedAt > entry.chat.updatedAt ? twin.chat : entry.chat;
    const chat = { ...(twin?.chat ?? entry.chat), id, headId, updatedAt, deletedAt: undefined };
    changes.set(id, { chat, messages: [...(changes.get(id)?.messages ?? []), ...missing] });
  }
  await putChats([...changes.values()]);
  return result;
}
