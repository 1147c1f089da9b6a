import { mapBulk } from "@/lib/chat/attachments";
import { keeperOf, pack } from "@/lib/chat/packing";
import type { ChatRepository } from "@/lib/chat/repository";
import type { Answer, Chat, Message } from "@/lib/chat/types";
import { type BrowserDatabase, ofChat, withDatabase } from "../storage/database";

export const CHAT_STORES = ["chats", "messages", "requests", "texts", "outbox"] as const;

export async function readTexts(
  db: BrowserDatabase,
  chatId: string,
  keys: readonly string[],
): Promise<Map<string, string | undefined>> {
  const store = db.transaction("texts").store;
  return new Map(await Promise.all(keys.map(async (key) => [key, await store.get([chatId, key])] as const)));
}

export function bulkKeys(message: Message): string[] {
  const attachments = (message.role === "user" && message.attachments) || [];
  return attachments.map((one) => (one.kind === "text" ? one.text : one.url));
}

export async function messagesIn(db: BrowserDatabase, chatId: string): Promise<Message[]> {
  const messages = await db.getAll("messages", ofChat(chatId));
  const texts = await readTexts(db, chatId, messages.flatMap(bulkKeys));
  return messages.map((message) => mapBulk(message, (key) => texts.get(key) ?? ""));
}

export async function saveIn(db: BrowserDatabase, chat: Chat | null, messages: readonly Message[]): Promise<void> {
  const transaction = db.transaction(CHAT_STORES, "readwrite");
  const writes: Promise<unknown>[] = [transaction.done];
  const texts = new Map<string, string>();
  const chatId = chat?.id ?? messages[0]?.chatId ?? "";
  const owe = (id: string) => transaction.objectStore("outbox").put(1 + Math.random(), [chatId, id]);
  try {
    for (const message of messages) {
      const { requests, waiting: _, ...record } = mapBulk(message, keeperOf(texts)) as Answer;
      writes.push(transaction.objectStore("messages").put(record), owe(message.id));
      const packed = requests?.map((request) => pack(request, texts));
      if (packed) writes.push(transaction.objectStore("requests").put(packed, [chatId, message.id]));
    }
    for (const [key, text] of texts) writes.push(transaction.objectStore("texts").put(text, [chatId, key]));
    if (chat) writes.push(transaction.objectStore("chats").put(chat), owe(""));
    transaction.commit();
  } finally {
    await Promise.all(writes);
  }
}

/** In IndexedDB. Where the browser refuses, it reads as empty, and the app runs on from memory. */
export const repository: ChatRepository = {
  chats: async () => (await withDatabase((db) => db.getAll("chats"))) ?? [],
  messages: async (chatId) => (await withDatabase((db) => messagesIn(db, chatId))) ?? [],
  save: (chat, messages) => withDatabase((db) => saveIn(db, chat, messages)),
};
