import { pathTo } from "@/lib/chat/tree";
import type { Chat, Message } from "@/lib/chat/types";
import { type ChatWithMessages, writeArchive } from "@/lib/chat/write-archive";
import { download } from "../download";
import { repository } from "./repository";
import { isListed, loadChats, loadThread, useChats } from "./store";

// Exports start from memory, and come with the page, so that they work offline and when the browser has refused to store.

async function withMessages(chat: Chat): Promise<ChatWithMessages> {
  const withRequests = async (message: Message): Promise<Message> =>
    message.role === "user" ? message : { ...message, requests: await repository.requests(message) };
  return { chat, messages: await Promise.all(Object.values(await loadThread(chat.id)).map(withRequests)) };
}

/** One chat, or all of them. */
export async function exportJson(chat?: Chat): Promise<void> {
  await loadChats();
  const chats = chat ? [chat] : Object.values(useChats.getState().chats).filter(isListed);
  const archive = writeArchive(await Promise.all(chats.map(withMessages)));
  download(`${chat?.title ?? "soulscope-chats"}.json`, archive, "application/json");
}

/** The branch on screen, for people to read. */
export async function exportMarkdown(chat: Chat, names: { user: string; assistant: string }): Promise<void> {
  const turns = pathTo(await loadThread(chat.id), chat.headId)
    .filter((message) => message.content)
    .map((message) => {
      if (message.role === "user") return `## ${names.user}\n\n${message.content}\n`;
      const speaker = [message.sent?.persona?.name ?? names.assistant, message.sent?.model].filter(Boolean).join(" · ");
      return `## ${speaker}\n\n${message.content}\n`;
    });
  download(`${chat.title}.md`, [`# ${chat.title}\n`, ...turns].join("\n"), "text/markdown");
}
