import { pack, textKeys, unpack } from "@/lib/chat/packing";
import type { ChatRepository } from "@/lib/chat/repository";
import type { Answer } from "@/lib/chat/types";
import { ofChat, withDatabase } from "../storage/database";

const CHAT_STORES = ["chats", "messages", "requests", "texts"] as const;

/** In IndexedDB. Where the browser refuses, it reads as empty, and the app runs on from memory. */
export const repository: ChatRepository = {
  async chats() {
    return (await withDatabase((db) => db.getAll("chats"))) ?? [];
  },

  async messages(chatId) {
    return (await withDatabase((db) => db.getAll("messages", chatId === undefined ? undefined : ofChat(chatId)))) ?? [];
  },

  async requests({ chatId, id, requests }) {
    if (requests) return requests;
    const stored = await withDatabase(async (db) => {
      const transaction = db.transaction(["requests", "texts"]);
      const packed = (await transaction.objectStore("requests").get([chatId, id])) ?? [];
      const read = async (key: string) => [key, await transaction.objectStore("texts").get([chatId, key])] as const;
      const texts = new Map(await Promise.all(textKeys(packed).map(read)));
      return packed.map((request) => unpack(request, texts));
    });
    return stored ?? [];
  },

  async save(chat, messages) {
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
  },

  async erase(id) {
    await withDatabase((db) => {
      const transaction = db.transaction(CHAT_STORES, "readwrite");
      const deletions = CHAT_STORES.map((name) =>
        transaction.objectStore(name).delete(name === "chats" ? id : ofChat(id)),
      );
      return Promise.all([...deletions, transaction.done]);
    });
  },
};
