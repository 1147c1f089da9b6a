import { isResponses } from "@/lib/model/protocols/body";
import { pack } from "./packing";
import type { Chat, Message } from "./types";

// Apart from the reader and its schemas, so that it is small enough to come with the page, and works offline.

export const FORMAT = "soulscope-chats";

export interface ChatWithMessages {
  chat: Chat;
  messages: Message[];
}

export function writeArchive(entries: readonly ChatWithMessages[]): string {
  const chats = entries.map(({ chat, messages }) => {
    const texts = new Map<string, string>();
    const packed = messages.map(({ chatId: _, changedAt: __, ...message }) =>
      message.role === "user" ? message : { ...message, requests: message.requests?.map((sent) => pack(sent, texts)) },
    );
    return { ...chat, messages: packed, texts: Object.fromEntries(texts) };
  });
  // Version 2 adds bodies of the Responses API. A file without one stays readable by a Soulscope that knows only 1.
  const hasResponses = (message: Message) =>
    message.role === "assistant" && message.requests?.some(({ body }) => isResponses(body));
  const version = entries.some(({ messages }) => messages.some(hasResponses)) ? 2 : 1;
  return JSON.stringify({ format: FORMAT, version, chats }, null, 1);
}
