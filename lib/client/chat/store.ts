import { create } from "zustand";
import { stamped } from "@/lib/chat/stamps";
import { merge, newestLeaf, touch } from "@/lib/chat/tree";
import type { Answer, Chat, Message, Thread } from "@/lib/chat/types";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { newId } from "@/lib/text/ids";
import { readLocal, writeLocal } from "../storage/local";
import { hearTabs, tellTabs } from "../tabs";
import { chatInAddress, chatInEntry, isChatPath, noteInHistory } from "./address";
import { repository } from "./repository";
import { eraseOnServer, forgetOnServer } from "./server-traces";

interface ChatState {
  chats: Readonly<Record<string, Chat>>;
  /** Only of the chats that were opened in this tab. */
  threads: Readonly<Record<string, Thread>>;
  /** Null until the stored chats have been read. */
  currentId: string | null;
  /** The chat that the address names, where it is deleted or not in this browser. */
  missingId?: string;
  /** Replies that this tab is receiving, by chat. They are kept out of the threads, so that a token redraws one message. */
  live: Readonly<Record<string, Answer | undefined>>;
}

export const useChats = create<ChatState>(() => ({ chats: {}, threads: {}, currentId: null, live: {} }));
const { getState, setState } = useChats;

const NO_MESSAGES: Thread = {};

export function threadOf(state: ChatState, chatId: string): Thread {
  return state.threads[chatId] ?? NO_MESSAGES;
}

export function isListed(chat: Chat): boolean {
  return chat.headId !== null && !chat.deletedAt;
}

export function takeIn(chatId: string, messages: readonly Message[]): Thread {
  const thread = merge(threadOf(getState(), chatId), messages);
  setState(({ threads }) => ({ threads: { ...threads, [chatId]: thread } }));
  return thread;
}

function setChat(chat: Chat): void {
  setState(({ chats }) => ({ chats: { ...chats, [chat.id]: chat } }));
}

/** To storage and to the other tabs, which read a reply's requests from storage when they need them. */
export function publish(chatId: string, chat: Chat | undefined, messages: readonly Message[]): Promise<void> {
  const saving = repository.save(chat ?? null, messages);
  tellTabs("changed", { chatId, chat, messages: messages.map((message) => ({ ...message, requests: undefined })) });
  return saving;
}

/** The one way that a chat changes: in memory at once, then in storage and in the other tabs. */
export async function commit(next: Chat, changed: readonly Message[] = [], now = Date.now()): Promise<void> {
  const { chats, currentId } = getState();
  const chat = stamped(chats[next.id], next, now);
  if (chat.id === currentId && chat.headId && !chats[chat.id]?.headId) noteInHistory(chat);
  const messages = changed.map((message) => touch(threadOf(getState(), chat.id), message, now));
  if (messages.length > 0) takeIn(chat.id, messages);
  setChat(chat);
  if (chat.headId !== null) await publish(chat.id, chat, messages);
}

export function updateChat(id: string, change: Partial<Chat>, messages?: readonly Message[], now?: number): void {
  const chat = getState().chats[id];
  if (!chat) return;
  if (change.personaId !== undefined) writeLocal("persona", { id: change.personaId });
  commit({ ...chat, ...change }, messages, now);
}

function show(id: string): void {
  setState({ currentId: id, missingId: undefined });
  writeLocal("chat", id);
  const chat = getState().chats[id];
  if (chat) noteInHistory(chat);
}

/** The persona of the next new chat is the one that was chosen last. */
export function lastPersona(): string | null {
  const chosen = readLocal<{ id: string | null }>("persona");
  return chosen ? chosen.id : DEFAULT_PERSONA;
}

function blankChat(settings: Pick<Chat, "personaId" | "model"> = { personaId: lastPersona() }): string {
  const now = Date.now();
  const chat = { id: newId(), title: "", ...settings, headId: null, createdAt: now, updatedAt: now };
  commit(chat);
  setState((state) => ({ threads: { ...state.threads, [chat.id]: NO_MESSAGES } }));
  return chat.id;
}

export function newChat(settings?: Pick<Chat, "personaId" | "model">): void {
  show(blankChat(settings));
}

/** Adds what storage holds to what this tab knows. */
export async function loadThread(id: string): Promise<Thread> {
  const thread = takeIn(id, await repository.messages(id));
  const chat = getState().chats[id];
  // Another device may have written on below the head.
  const headId = chat?.headId && newestLeaf(thread, chat.headId);
  if (chat && headId && headId !== chat.headId) setChat({ ...chat, headId });
  return thread;
}

let wantedId: string | undefined;

export async function openChat(id: string): Promise<void> {
  wantedId = id;
  if (!getState().threads[id]) await loadThread(id);
  if (wantedId === id) show(id);
}

function follow(chatId: string, chat: Chat | undefined, messages: readonly Message[]): void {
  const { chats, threads, currentId } = getState();
  const isOpen = chatId in threads;
  const thread = isOpen || wantedId === chatId ? takeIn(chatId, messages) : NO_MESSAGES;
  if (!chat) return;
  const ownHead = chats[chatId]?.headId;
  // This tab stays on its own branch, and follows that as far as it now goes.
  setChat({ ...chat, headId: isOpen && ownHead ? newestLeaf(thread, ownHead) : chat.headId });
  if (chat.deletedAt && currentId === chatId) newChat();
}

/** Takes erased chats out of this tab's memory. */
export function dropChats(ids: readonly string[]): void {
  const without = <T>(byId: Readonly<Record<string, T>>) =>
    Object.fromEntries(Object.entries(byId).filter(([id]) => !ids.includes(id)));
  setState(({ chats, threads }) => ({ chats: without(chats), threads: without(threads) }));
  if (ids.includes(getState().currentId ?? "")) void followAddress();
}

/** Shows the chat that the address or the history entry names; failing those, the open one or the last. */
export async function followAddress(): Promise<void> {
  const { chats, currentId } = getState();
  const chat = chats[chatInEntry() ?? currentId ?? readLocal<string>("chat") ?? ""];
  const missingId = chatInAddress();
  if (chat?.id && !chat.deletedAt) await openChat(chat.id);
  else if (missingId) setState({ missingId, currentId: blankChat() });
  else newChat();
}

let loading: Promise<void> | undefined;

export function loadChats(): Promise<void> {
  loading ??= (async () => {
    hearTabs("changed", ({ chatId, chat, messages }) => follow(chatId, chat, messages));
    hearTabs("erased", dropChats);
    const stored = Object.fromEntries((await repository.chats()).map((chat) => [chat.id, chat]));
    setState(({ chats }) => ({ chats: { ...stored, ...chats } }));
    void forgetOnServer();
    void eraseOnServer();
    await followAddress();
    addEventListener("popstate", () => isChatPath(location.pathname) && followAddress());
  })();
  return loading;
}

export function switchBranch(chatId: string, messageId: string): void {
  updateChat(chatId, { headId: newestLeaf(threadOf(getState(), chatId), messageId) });
}
