import { deleteDB } from "idb";
import { newestLeaf, pathTo } from "@/lib/chat/tree";
import type { Chat, Message } from "@/lib/chat/types";
import { textKeys, unpack } from "@/lib/chat/unpacking";
import { type ChatWithMessages, writeArchive } from "@/lib/chat/write-archive";
import type { OwnSeat } from "@/lib/classroom/types";
import { messagesIn, readTexts } from "../chat/repository";
import { type BrowserDatabase, openDatabase } from "../storage/database";
import { eraseLocal } from "./kept";

const databaseOf = ({ student }: OwnSeat): string => `soulscope-${student}`;

/** Closed again at once, since an open database cannot be erased. */
async function within<T>(seat: OwnSeat, work: (db: BrowserDatabase) => Promise<T>): Promise<T> {
  const db = await openDatabase(databaseOf(seat));
  return work(db).finally(() => db.close());
}

async function listed(db: BrowserDatabase): Promise<Chat[]> {
  const chats = await db.getAll("chats");
  return chats.filter(({ headId, deletedAt }) => headId && !deletedAt).sort((a, b) => b.updatedAt - a.updatedAt);
}

export const chatsOf = (seat: OwnSeat): Promise<Chat[]> => within(seat, listed);

/** The branch that was on screen. */
export async function branchOf(seat: OwnSeat, { id, headId }: Chat): Promise<Message[]> {
  const messages = await within(seat, (db) => messagesIn(db, id));
  const thread = Object.fromEntries(messages.map((message) => [message.id, message]));
  return pathTo(thread, newestLeaf(thread, headId));
}

async function whole(db: BrowserDatabase, chat: Chat): Promise<ChatWithMessages> {
  async function withRequests(message: Message): Promise<Message> {
    if (message.role === "user") return message;
    const packed = (await db.get("requests", [chat.id, message.id])) ?? [];
    const texts = await readTexts(db, chat.id, textKeys(packed));
    return { ...message, requests: packed.map((request) => unpack(request, texts)) };
  }
  return { chat, messages: await Promise.all((await messagesIn(db, chat.id)).map(withRequests)) };
}

/** An ordinary chat export, which any Soulscope imports. */
export function archiveOf(seat: OwnSeat): Promise<string> {
  return within(seat, async (db) => writeArchive(await Promise.all((await listed(db)).map((chat) => whole(db, chat)))));
}

/** The seat's own record goes last, so that an erasure which was cut short can be done again. */
export async function eraseSeat(seat: OwnSeat): Promise<void> {
  await deleteDB(databaseOf(seat));
  eraseLocal(seat);
}
