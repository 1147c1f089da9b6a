import { useEffect, useMemo } from "react";
import { create } from "zustand";
import { holdsAll, parseQuery, type Searchable, toSearchable } from "@/lib/chat/search";
import { merge } from "@/lib/chat/tree";
import type { Chat } from "@/lib/chat/types";
import { ofChat, withDatabase } from "../storage/database";
import { isListed, useChats } from "./store";

// The texts of all chats are kept in memory, so that a search reads nothing from storage.

const CHATS_AT_ONCE = 40;
/** Reading them waits until the page has settled, unless somebody is searching. */
const QUIET_MS = 4000;
const BETWEEN_MS = 30;

/** Each is kept with the chat that it was read for. Whatever changes a chat's messages replaces that object. */
const texts = new Map<string, Searchable & { chat: Chat }>();
const useReads = create(() => ({ count: 0 }));
const NOTHING: Searchable = { text: "", ends: [] };

const isStale = (chat: Chat): boolean => isListed(chat) && texts.get(chat.id)?.chat !== chat;

async function read(chats: readonly Chat[]): Promise<void> {
  const stored = await withDatabase((db) => {
    const { store } = db.transaction("messages");
    return Promise.all(chats.map(({ id }) => store.getAll(ofChat(id))));
  });
  for (const [at, chat] of chats.entries()) {
    const thread = merge(useChats.getState().threads[chat.id] ?? {}, stored?.[at] ?? []);
    texts.set(chat.id, { ...toSearchable(Object.values(thread)), chat });
  }
}

/** The newest first, since they are listed first. */
async function readStale(chats: Readonly<Record<string, Chat>>, isWanted: boolean, signal: AbortSignal): Promise<void> {
  for (const id of texts.keys()) if (!chats[id] || chats[id].deletedAt) texts.delete(id);
  const stale = Object.values(chats)
    .filter(isStale)
    .sort((a, b) => b.updatedAt - a.updatedAt);
  const step = isWanted ? 10 * CHATS_AT_ONCE : CHATS_AT_ONCE;
  for (let from = 0; from < stale.length && !signal.aborted; from += step) {
    await read(stale.slice(from, from + step));
    if (isWanted) useReads.setState(({ count }) => ({ count: count + 1 }));
    else await new Promise((resolve) => setTimeout(resolve, BETWEEN_MS));
  }
  useReads.setState(({ count }) => ({ count: count + Number(stale.length > 0) }));
}

export interface Results {
  words: RegExp[];
  /** By the id of each chat that holds all the words. */
  found: Map<string, Searchable>;
  /** Some chats have not been read yet. */
  isPartial: boolean;
}

/** Undefined while there is no query. `isWanted` says that one is likely soon. */
export function useSearch(query: string, isWanted: boolean): Results | undefined {
  const chats = useChats((state) => state.chats);
  const isReceiving = useChats(({ live }) => Object.values(live).some(Boolean));
  const reads = useReads(({ count }) => count);
  const isUrgent = isWanted || query !== "";
  useEffect(() => {
    if (isReceiving && !isUrgent) return;
    const left = new AbortController();
    // Even when urgent not at once: another tab tells of a change just before it is stored.
    const timer = setTimeout(() => readStale(chats, isUrgent, left.signal), isUrgent ? BETWEEN_MS : QUIET_MS);
    return () => {
      clearTimeout(timer);
      left.abort();
    };
  }, [chats, isUrgent, isReceiving]);

  // `reads` stands for the texts.
  return useMemo(() => {
    const words = parseQuery(query);
    if (words.length === 0) return undefined;
    const listed = Object.values(chats).filter(isListed);
    const found = new Map<string, Searchable>();
    for (const { id, title } of listed) {
      const text = texts.get(id) ?? NOTHING;
      if (holdsAll(words, title, text)) found.set(id, text);
    }
    return { words, found, isPartial: listed.some(isStale) };
  }, [query, chats, reads]);
}
