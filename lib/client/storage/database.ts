import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { PackedRequest } from "@/lib/chat/packing";
import type { Chat, Message } from "@/lib/chat/types";
import { noteStorageRefusal, storageOwner } from "./health";

const VERSION = 1;

/** Every key of a chat's records starts with the chat's id, so one range reads or removes them. */
interface Stores extends DBSchema {
  chats: { key: string; value: Chat };
  messages: { key: [chatId: string, id: string]; value: Message };
  requests: { key: [chatId: string, messageId: string]; value: PackedRequest[] };
  texts: { key: [chatId: string, hash: string]; value: string };
  /** Single records, such as the comparison on screen. */
  documents: { key: string; value: unknown };
}

let opening: Promise<IDBPDatabase<Stores>> | undefined;

function open(): Promise<IDBPDatabase<Stores>> {
  return openDB<Stores>(`soulscope-${storageOwner()}`, VERSION, {
    upgrade(db) {
      db.createObjectStore("chats", { keyPath: "id" });
      db.createObjectStore("messages", { keyPath: ["chatId", "id"] });
      for (const name of ["requests", "texts", "documents"] as const) db.createObjectStore(name);
    },
    // A newer tab wants to upgrade the database.
    blocking: () => opening?.then((db) => db.close()),
  });
}

/** Gives undefined, and raises the warning, when the browser refuses. */
export async function withDatabase<T>(work: (db: IDBPDatabase<Stores>) => Promise<T>): Promise<T | undefined> {
  try {
    opening ??= open();
    return await work(await opening);
  } catch {
    return noteStorageRefusal();
  }
}

export function ofChat(chatId: string): IDBKeyRange {
  return IDBKeyRange.bound([chatId], [chatId, []]);
}
