import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Cell, Comparison, Row } from "@/lib/chat/comparison";
import type { PackedRequest, Slim } from "@/lib/chat/packing";
import type { Chat, Message } from "@/lib/chat/types";
import { noteStorageRefusal, storageOwner } from "./health";

const VERSION = 2;

export interface StoredComparison extends Pick<Comparison, "columns"> {
  id: string;
  rows: readonly (Omit<Row, "cells"> & { cells: readonly Slim<Cell>[] })[];
  savedAt: number;
  /** The task key of the tab that saved it last. */
  writer: string;
  /** Its tab has gone on to another. */
  cleared?: boolean;
}

/** Every key of a chat's records starts with the chat's id, so one range reads or removes them. */
interface Stores extends DBSchema {
  chats: { key: string; value: Chat };
  messages: { key: [chatId: string, id: string]; value: Message };
  requests: { key: [chatId: string, messageId: string]; value: PackedRequest[] };
  texts: { key: [chatId: string, hash: string]; value: string };
  comparisons: { key: string; value: StoredComparison };
  /** Version 1 kept its one comparison here. */
  documents: { key: string; value: Pick<StoredComparison, "columns" | "rows"> };
}

let opening: Promise<IDBPDatabase<Stores>> | undefined;

function open(): Promise<IDBPDatabase<Stores>> {
  return openDB<Stores>(`soulscope-${storageOwner()}`, VERSION, {
    async upgrade(db, from, _, transaction) {
      if (from < 1) {
        db.createObjectStore("chats", { keyPath: "id" });
        db.createObjectStore("messages", { keyPath: ["chatId", "id"] });
        for (const name of ["requests", "texts", "documents"] as const) db.createObjectStore(name);
      }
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
