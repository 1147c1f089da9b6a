import { newestLeaf, pathTo } from "@/lib/chat/tree";
import type { Chat, Message } from "@/lib/chat/types";
import { type ChatWithMessages, type FolderCopy, writeArchive } from "@/lib/chat/write-archive";
import { type MarkdownWords, writeMarkdown } from "@/lib/chat/write-markdown";
import { type Bilingual, inLocale, parseLocale } from "@/lib/text/locale";
import { api } from "../api";
import { download } from "../download";
import { storageOwner } from "../storage/health";
import { toast } from "../toasts";
import { repository } from "./repository";
import { isListed, loadChats, loadThread, useChats } from "./store";
import { requestsOf } from "./stored-requests";

// Exports start from memory, and come with the page, so that they work offline and when the browser has refused to store.

const FOLDERS_AT_ONCE = 100;
const FOLDERS_WITHIN_MS = 20_000;

const say = (text: Bilingual): string => inLocale(text, parseLocale(document.documentElement.lang));

async function withMessages(chat: Chat): Promise<ChatWithMessages> {
  const withRequests = async (message: Message): Promise<Message> =>
    message.role === "user" ? message : { ...message, requests: await requestsOf(message) };
  const isOpen = chat.id in useChats.getState().threads;
  const messages = isOpen ? Object.values(await loadThread(chat.id)) : await repository.messages(chat.id);
  return { chat, messages: await Promise.all(messages.map(withRequests)) };
}

/** A chat's files lie on the server. Without it the export goes ahead, and says what it lacks. */
async function foldersOf(chats: readonly Chat[]): Promise<FolderCopy[]> {
  const folders: FolderCopy[] = [];
  try {
    for (let from = 0; from < chats.length && storageOwner() === "owner"; from += FOLDERS_AT_ONCE) {
      const body = { chats: chats.slice(from, from + FOLDERS_AT_ONCE).map(({ id }) => id) };
      const signal = AbortSignal.timeout(FOLDERS_WITHIN_MS);
      folders.push(...(await api<FolderCopy[]>("/api/chat-folders", { body, signal })));
    }
  } catch {
    toast(
      say([
        "The server did not answer, so the export has no files from chats' folders. Messages and attachments are all in it.",
        "服务器没有响应，所以导出内容不含对话文件夹里的文件。消息和附件都已导出。",
      ]),
    );
  }
  const count = folders.reduce((sum, { leftOut }) => sum + leftOut, 0);
  if (count > 0) {
    toast(
      say([
        `Files left out of the export, being over the limits of a chat's folder: ${count}. Download them from "Files in this chat".`,
        `有 ${count} 个文件超出了对话文件夹的上限，没有导出。请从“本对话的文件”下载。`,
      ]),
    );
  }
  return folders;
}

/** One chat, or all of them. */
export async function exportJson(chat?: Chat): Promise<void> {
  await loadChats();
  const chats = chat ? [chat] : Object.values(useChats.getState().chats).filter(isListed);
  const [entries, folders] = await Promise.all([Promise.all(chats.map(withMessages)), foldersOf(chats)]);
  const archive = writeArchive(entries.map((entry, at) => ({ ...entry, files: folders[at]?.files })));
  download(`${chat?.title ?? "soulscope-chats"}.json`, archive, "application/json");
}

const BROKE_OFF: Bilingual = ["This reply was cut off here.", "这条回复在这里中断了。"];
const ENDINGS: Record<Parameters<MarkdownWords["ending"]>[0], Bilingual> = {
  streaming: BROKE_OFF,
  cut: BROKE_OFF,
  stopped: ["This reply was stopped here.", "这条回复在这里被停止了。"],
  length: ["This reply was cut off here, at the length limit.", "这条回复达到长度上限，在这里中断了。"],
  content_filter: ["This reply was cut off here by the provider's filter.", "这条回复在这里被服务商的过滤器中断了。"],
  max_iterations: [
    "This reply was cut off here, after too many tool calls.",
    "工具调用次数过多，这条回复在这里中断了。",
  ],
  approval: ["This reply waits for approval here.", "这条回复在这里等待批准。"],
  error: ["This reply failed.", "这条回复失败了。"],
};

/** The branch on screen, for people to read. */
export async function exportMarkdown(chat: Chat, names: Pick<MarkdownWords, "user" | "assistant">): Promise<void> {
  const thread = await loadThread(chat.id);
  const text = writeMarkdown(chat.title, pathTo(thread, newestLeaf(thread, chat.headId)), {
    ...names,
    attached: (name) => say([`Attached: ${name}`, `附件：${name}`]),
    called: (tool) => say([`Tool call: ${tool}`, `调用工具：${tool}`]),
    ending: (outcome) => say(ENDINGS[outcome]),
  });
  download(`${chat.title}.md`, text, "text/markdown");
}
