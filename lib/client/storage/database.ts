import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Attachment } from "@/lib/chat/attachment-types";
import type { Cell, Comparison, Row } from "@/lib/chat/comparison";
import type { PackedRequest, Slim } from "@/lib/chat/packing";
import type { Chat, Message } from "@/lib/chat/types";
import type { Bilingual } from "@/lib/text/locale";
import { noteStorageRefusal, storageOwner } from "./health";

const VERSION = 3;

export interface StoredComparison extends Pick<Comparison, "columns"> {
  id: string;
  rows: readonly (Omit<Row, "cells"> & { cells: readonly Slim<Cell>[] })[];
  savedAt: number;
  /** The task key of the tab that saved it last. */
  writer: string;
  /** Its tab has gone on to another. */
  cleared?: boolean;
}

/** A file that waits in a composer. */
export interface Held {
  attachment: Attachment;
  /** What of it could not be read. */
  note?: Bilingual;
  isPasted?: boolean;
  heldAt: number;
}

/** How far this browser has followed the server's copy. */
export interface SyncPlace {
  device: string;
  copy: string;
  seq: number;
  /** What its last push was numbered. */
  sent?: number;
}

/** Every key of a chat's records starts with the chat's id, so one range reads or removes them. */
export interface Stores extends DBSchema {
  chats: { key: string; value: Chat };
  messages: { key: [chatId: string, id: string]; value: Message };
  requests: { key: [chatId: string, messageId: string]; value: PackedRequest[] };
  texts: { key: [chatId: string, hash: string]; value: string };
  /** What the server's copy lacks; "" stands for the chat itself. The value differs for each change, and is 0
   * for what is only sent again. Of an erased chat it is one more than the `seq` that had been pulled. */
  outbox: { key: [chatId: string, messageId: string]; value: number };
  /** Chats that are gone for good, so that nothing brings one back. */
  erased: { key: string; value: true };
  /** Chats from before there was a copy on the server. They are sent only after a yes. */
  private: { key: string; value: true };
  sync: { key: "place"; value: SyncPlace };
  held: { key: string; value: Held };
  comparisons: { key: string; value: StoredComparison };
  /** Version 1 kept its one comparison here. */
  documents: { key: string; value: Pick<StoredComparison, "columns" | "rows"> };
}

export type BrowserDatabase = IDBPDatabase<Stores>;

let opening: Promise<BrowserDatabase> | undefined;

export function openDatabase(name: string): Promise<BrowserDatabase> {
  return openDB<Stores>(name, VERSION, {
    async upgrade(db, from, _, transaction) {
      if (from < 1) {
        db.createObjectStore("chats", { keyPath: "id" });
        db.createObjectStore("messages", { keyPath: ["chatId", "id"] });
        for (const name of ["requests", "texts", "documents"] as const) db.createObjectStore(name);
      }
      for (const name of ["outbox", "erased", "private", "sync", "held"] as const) db.createObjectStore(name);
      for (const id of await transaction.objectStore("chats").getAllKeys())
        transaction.objectStore("private").put(true, id);
      if (from > 1) return;
      const comparisons = db.createObjectStore("comparisons", { keyPath: "id" });
      const only = await transaction.objectStore("documents").get("comparison");
      if (only) await comparisons.put({ ...only, id: "first", savedAt: Date.now(), writer: "" });
      db.deleteObjectStore("documents");
    },
    // A newer tab wants to upgrade the database.
    blocking: () => opening?.then((db) => db.close()),
  });
}

/** Gives undefined, and raises the warning, when the browser refuses. */
export async function withDatabase<T>(work: (db: BrowserDatabase) => Promise<T>): Promise<T | undefined> {
  try {
    opening ??= openDatabase(`soulscope-${storageOwner()}`);
    return await work(await opening);
  } catch {
    return noteStorageRefusal();
  }
}

export function ofChat(chatId: string): IDBKeyRange {
  return IDBKeyRange.bound([chatId], [chatId, []]);
}
