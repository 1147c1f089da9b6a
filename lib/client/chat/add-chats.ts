import { stamped } from "@/lib/chat/stamps";
import type { Chat, Message } from "@/lib/chat/types";
import type { ChatWithMessages } from "@/lib/chat/write-archive";
import { textKey } from "@/lib/text/ids";
import { withDatabase } from "../storage/database";
import { useStorageHealth } from "../storage/health";
import { repository } from "./repository";
import { loadChats, publish, takeIn, useChats } from "./store";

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

/** With those that only memory holds, as where the browser refuses to store. */
async function messagesOf(id: string): Promise<Message[]> {
  return [...(await repository.messages(id)), ...Object.values(useChats.getState().threads[id] ?? {})];
}

/** An id goes into an address, and one that was erased stays erased on every device. */
function usableId(wanted: string, erased: ReadonlySet<string>): string {
  let id = /^[\w-]{1,64}$/.test(wanted) && !(wanted in Object.prototype) ? wanted : textKey(wanted);
  while (erased.has(id)) id = textKey(id);
  return id;
}

/** Like `commit`, for many chats at once. It keeps in memory only the messages of those that are open. */
async function putChats(entries: readonly ChatWithMessages[]): Promise<void> {
  const { getState, setState } = useChats;
  const changed = entries.map(({ chat }) => stamped(getState().chats[chat.id], chat, Date.now()));
  await Promise.all(entries.map(({ chat, messages }, at) => publish(chat.id, changed[at], messages)));
  for (const { chat, messages } of entries)
    if (chat.id in getState().threads || useStorageHealth.getState().refused) takeIn(chat.id, messages);
  setState(({ chats }) => ({ chats: { ...chats, ...Object.fromEntries(changed.map((chat) => [chat.id, chat])) } }));
}

/** The same chat may be here under another id, as after an import by an earlier version. */
async function twinOf({ chat, messages }: ChatWithMessages, sameAge: readonly Chat[]): Promise<Twin | undefined> {
  const known = useChats.getState().chats[chat.id];
  if (known) return { chat: known, messages: await messagesOf(known.id) };
  const opening = (message: Message): string[] => (message.parentId === null ? [message.id + message.content] : []);
  const openings = new Set(messages.flatMap(opening));
  for (const other of sameAge) {
    const held = await messagesOf(other.id);
    if (held.flatMap(opening).some((text) => openings.has(text))) return { chat: other, messages: held };
  }
  return undefined;
}

/** Adds what this browser lacks, and overwrites nothing. A chat is known by its id, and so is a message in it. */
export async function addChats(entries: readonly ChatWithMessages[], { byIdAlone = false } = {}): Promise<Added> {
  await loadChats();
  const byAge = new Map<number, Chat[]>();
  for (const chat of byIdAlone ? [] : Object.values(useChats.getState().chats))
    byAge.set(chat.createdAt, [...(byAge.get(chat.createdAt) ?? []), chat]);
  const result: Added = { added: 0, extended: 0, unchanged: 0, ids: [] };
  const changes = new Map<string, ChatWithMessages>();
  const erased = new Set(await withDatabase((db) => db.getAllKeys("erased")));
  for (const given of entries) {
    const entry = { ...given, chat: { ...given.chat, id: usableId(given.chat.id, erased) } };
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
