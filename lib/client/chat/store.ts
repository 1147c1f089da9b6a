import { create } from "zustand";
import { newestLeaf } from "@/lib/chat/tree";
import type { Answer, Chat, Message, Thread } from "@/lib/chat/types";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { newId } from "@/lib/text/ids";
import { storageOwner } from "../storage/health";
import { readLocal, writeLocal } from "../storage/local";
import { readChats, readMessages, writeRecords } from "./repository";
import { forgetOnServer } from "./server-traces";

interface ChatState {
  chats: Readonly<Record<string, Chat>>;
  /** Only of the chats that were opened in this tab. */
  threads: Readonly<Record<string, Thread>>;
  /** Null until the stored chats have been read. */
  currentId: string | null;
  /** Replies in flight, by chat. They are kept out of the threads, so that a token redraws one message. */
  live: Readonly<Record<string, Answer | undefined>>;
}

export const useChats = create<ChatState>(() => ({ chats: {}, threads: {}, currentId: null, live: {} }));
const { getState, setState } = useChats;

const NO_MESSAGES: Thread = {};
let otherTabs: BroadcastChannel | undefined;

export function threadOf(state: ChatState, chatId: string): Thread {
  return state.threads[chatId] ?? NO_MESSAGES;
}

export function isListed(chat: Chat): boolean {
  return chat.headId !== null && !chat.deletedAt;
}

function byId<T extends { id: string }>(records: readonly T[]): Record<string, T> {
  return Object.fromEntries(records.map((record) => [record.id, record]));
}

/** The one way that a chat changes: in memory at once, then in storage, then in the other tabs. */
export async function commit(chat: Chat, messages: readonly Message[] = []): Promise<void> {
  setState((state) => ({
    chats: { ...state.chats, [chat.id]: chat },
    threads: messages.length
      ? { ...state.threads, [chat.id]: { ...threadOf(state, chat.id), ...byId(messages) } }
      : state.threads,
  }));
  if (chat.headId === null) return;
  await writeRecords(chat, messages);
  otherTabs?.postMessage(chat.id);
}

export function updateChat(id: string, change: Partial<Chat>, messages?: readonly Message[]): void {
  const chat = getState().chats[id];
  if (!chat) return;
  if (change.personaId !== undefined) writeLocal("persona", { id: change.personaId });
  commit({ ...chat, ...change }, messages);
}

function show(id: string): void {
  setState({ currentId: id });
  writeLocal("chat", id);
  // The address of a tab cannot hold this, and its history entry survives a reload.
  history.replaceState({ ...history.state, chatId: id }, "");
}

/** The persona of the next new chat is the one that was chosen last. */
export function lastPersona(): string | null {
  const chosen = readLocal<{ id: string | null }>("persona");
  return chosen ? chosen.id : DEFAULT_PERSONA;
}

export function newChat(settings: Pick<Chat, "personaId" | "model"> = { personaId: lastPersona() }): void {
  const now = Date.now();
  const chat = { id: newId(), title: "", ...settings, headId: null, createdAt: now, updatedAt: now };
  commit(chat);
  setState((state) => ({ threads: { ...state.threads, [chat.id]: NO_MESSAGES } }));
  show(chat.id);
}

/** Adds what storage holds to what this tab knows. Of a message in both, the further one wins. */
export async function loadThread(id: string): Promise<Thread> {
  const stored = await readMessages(id);
  const known = threadOf(getState(), id);
  const isNews = (message: Message): boolean => {
    const own = known[message.id];
    if (own?.role !== "assistant" || message.role !== "assistant") return !own;
    return own.outcome === "approval" || (!own.requests && own.outcome !== "streaming" && own.outcome !== "done");
  };
  const thread = { ...known, ...byId(stored.filter(isNews)) };
  setState((state) => ({ threads: { ...state.threads, [id]: thread } }));
  return thread;
}

let wantedId: string | undefined;

export async function openChat(id: string): Promise<void> {
  wantedId = id;
  if (!getState().threads[id]) await loadThread(id);
  if (wantedId === id) show(id);
}

async function followOtherTab(id: string): Promise<void> {
  const stored = (await readChats()).find((chat) => chat.id === id);
  if (!stored) return;
  const thread = getState().threads[id] && (await loadThread(id));
  const ownHead = getState().chats[id]?.headId;
  // This tab stays on its own branch, and follows that as far as it now goes.
  const headId = thread && ownHead ? newestLeaf(thread, ownHead) : stored.headId;
  setState((state) => ({ chats: { ...state.chats, [id]: { ...stored, headId } } }));
  if (stored.deletedAt && getState().currentId === id) newChat();
}

let loading: Promise<void> | undefined;

export function loadChats(): Promise<void> {
  loading ??= (async () => {
    const chats = byId(await readChats());
    setState({ chats });
    void forgetOnServer();
    otherTabs = new BroadcastChannel(`soulscope-${storageOwner()}`);
    otherTabs.onmessage = (event: MessageEvent<string>) => followOtherTab(event.data);
    const last = chats[history.state?.chatId ?? readLocal<string>("chat") ?? ""];
    if (last && isListed(last)) await openChat(last.id);
    else newChat();
  })();
  return loading;
}

export function switchBranch(chatId: string, messageId: string): void {
  updateChat(chatId, { headId: newestLeaf(threadOf(getState(), chatId), messageId) });
}
