import { isResponses } from "@/lib/model/protocols/body";
import { mapBulk } from "./attachments";
import { keeperOf, pack } from "./packing";
import type { Chat, Message } from "./types";

// Apart from the reader and its schemas, so that it is small enough to come with the page, and works offline.

export const FORMAT = "soulscope-chats";

/** A file of a chat's folder on the server. */
export interface FolderFile {
  path: string;
  base64: string;
}

export interface FolderCopy {
  files: FolderFile[];
  /** How many were too large, or too many. */
  leftOut: number;
}

export interface ChatWithMessages {
  chat: Chat;
  messages: Message[];
  files?: FolderFile[];
}

/** The lowest that holds it all, so that an older Soulscope can read what it would not misread. */
function versionFor(entries: readonly ChatWithMessages[]): number {
  const messages = entries.flatMap((entry) => entry.messages);
  if (messages.some((message) => message.role === "assistant" && message.guard?.held.length)) return 4;
  const hasAttachments = messages.some((message) => message.role === "user" && message.attachments);
  if (hasAttachments || entries.some(({ files }) => files?.length)) return 3;
  const hasResponses = (message: Message) =>
    message.role === "assistant" && message.requests?.some(({ body }) => isResponses(body));
  return messages.some(hasResponses) ? 2 : 1;
}

export function writeArchive(entries: readonly ChatWithMessages[]): string {
  const chats = entries.map(({ chat: { stamps: _, ...chat }, messages, files }) => {
    const texts = new Map<string, string>();
    const packed = messages.map(({ chatId: _, changedAt: __, ...message }) =>
      message.role === "user"
        ? mapBulk(message, keeperOf(texts))
        : { ...message, requests: message.requests?.map((sent) => pack(sent, texts)) },
    );
    return { ...chat, messages: packed, texts: Object.fromEntries(texts), files: files?.length ? files : undefined };
  });
  return JSON.stringify({ format: FORMAT, version: versionFor(entries), chats }, null, 1);
}
