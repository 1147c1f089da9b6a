import type { RequestEvent } from "@/lib/agent/events";
import { pack, textKeys, unpack } from "@/lib/chat/packing";
import { revive } from "@/lib/chat/reply";
import type { Answer, Chat, Message } from "@/lib/chat/types";
import { eraseFolder } from "../queries/chat-files";
import { ofChat, withDatabase } from "../storage/database";

const UNDO_WINDOW_MS = 60_000;
const CHAT_STORES = ["chats", "messages", "requests", "texts"] as const;

/** One transaction, so that a chat's head never names a message that is missing. */
export async function writeRecords(chat: Chat | null, messages: readonly Message[]): Promise<void> {
  await withDatabase(async (db) => {
    const transaction = db.transaction(CHAT_STORES, "readwrite");
    const writes: Promise<unknown>[] = [transaction.done];
    const texts = new Map<string, string>();
    try {
      for (const message of messages) {
        const { requests, waiting: _, ...record } = message as Answer;
        writes.push(transaction.objectStore("messages").put(record));
        const packed = requests?.map((request) => pack(request, texts));
        if (packed) writes.push(transaction.objectStore("requests").put(packed, [message.chatId, message.id]));
      }
      for (const [key, text] of texts)
        writes.push(transaction.objectStore("texts").put(text, [messages[0]?.chatId ?? "", key]));
      if (chat) writes.push(transaction.objectStore("chats").put(chat));
      transaction.commit();
    } finally {
      await Promise.all(writes);
    }
  });
}

/** Also erases, for good, the chats whose deletion can no longer be undone. */
export async function readChats(): Promise<Chat[]> {
  const chats = (await withDatabase((db) => db.getAll("chats"))) ?? [];
  const isExpired = (chat: Chat): boolean => Date.now() - (chat.deletedAt ?? Number.POSITIVE_INFINITY) > UNDO_WINDOW_MS;
  for (const { id } of chats.filter(isExpired)) {
    // The messages go even when the server cannot be reached.
    eraseFolder(id).catch(() => undefined);
    withDatabase((db) => {
      const transaction = db.transaction(CHAT_STORES, "readwrite");
      const deletions = CHAT_STORES.map((name) =>
        transaction.objectStore(name).delete(name === "chats" ? id : ofChat(id)),
      );
      return Promise.all([...deletions, transaction.done]);
    });
  }
  return chats.filter((chat) => !isExpired(chat));
}

export async function readMessages(chatId: string): Promise<Message[]> {
  const messages = (await withDatabase((db) => db.getAll("messages", ofChat(chatId)))) ?? [];
  return messages.map((message) => (message.role === "assistant" ? revive(message) : message));
}

export async function readRequests({ chatId, id, requests }: Answer): Promise<RequestEvent[]> {
  if (requests) return requests;
  const stored = await withDatabase(async (db) => {
    const transaction = db.transaction(["requests", "texts"]);
    const packed = (await transaction.objectStore("requests").get([chatId, id])) ?? [];
    const read = async (key: string) => [key, await transaction.objectStore("texts").get([chatId, key])] as const;
    const texts = new Map(await Promise.all(textKeys(packed).map(read)));
    return packed.map((request) => unpack(request, texts));
  });
  return stored ?? [];
}

export async function readAllMessages(): Promise<Message[]> {
  return (await withDatabase((db) => db.getAll("messages"))) ?? [];
}
