import { create } from "zustand";
import type { SyncStatus } from "@/lib/chat/sync";
import type { Chat } from "@/lib/chat/types";
import type { WireError } from "@/lib/errors";
import { api, toWireError } from "../api";
import { repository } from "../chat/repository";
import { dropChats, loadChats, useChats } from "../chat/store";
import { composerKey, forgetUnsent } from "../chat/unsent";
import { getQueryClient } from "../queries/client";
import { syncQuery } from "../queries/sync";
import { type BrowserDatabase, withDatabase } from "../storage/database";
import { readLocal, writeLocal } from "../storage/local";
import { hearTabs, tabKey, tellTabs } from "../tabs";
import { isRunning } from "../tasks";
import { takeArrivals } from "./arrivals";
import { isSyncOn } from "./choice";
import type { Arrivals, Link } from "./link";
import { owedChats, sharePrivateChats } from "./outbox";
import { pull } from "./pull";
import { push } from "./push";

interface SyncState {
  /** Chats with changes that the server lacks. Absent before the first look. */
  owed?: number;
  /** Chats from before there was a copy on the server. */
  unshared: number;
  /** Chats that the server would not take. */
  refused: string[];
  /** Chats that were erased elsewhere and kept here, of which the user has not been told. */
  kept: number;
  fault?: WireError;
}

export const useSync = create<SyncState>(() => ({ unshared: 0, refused: [], kept: 0 }));

async function onArrivals({ changed, erased, kept }: Arrivals): Promise<void> {
  const gone = erased.flatMap((id) => useChats.getState().chats[id] ?? []);
  for (const chat of gone) {
    // The other device could not know of what is being typed here, so that moves to a new chat.
    const [typed, blank] = [readLocal<string>(composerKey(chat)), composerKey({ id: "", headId: null })];
    if (typed) writeLocal(blank, [readLocal<string>(blank), typed].filter(Boolean).join("\n"));
    forgetUnsent(chat);
  }
  if (gone.length > 0) dropChats(erased);
  tellTabs("erased", erased);
  tellTabs("arrived", [...changed, ...kept]);
  useSync.setState((state) => ({ kept: state.kept + kept.length }));
  await takeArrivals([...changed, ...kept]);
}

let joining: Promise<void> | undefined;

/** Another tab may have synced before this code was here to hear of it. */
async function joinTabs(): Promise<void> {
  hearTabs("arrived", takeArrivals);
  await loadChats();
  const stored = await repository.chats();
  const isNews = (chat: Chat): boolean => JSON.stringify(chat) !== JSON.stringify(useChats.getState().chats[chat.id]);
  await takeArrivals(stored.filter(isNews).map(({ id }) => id));
}

const FRESH_MS = 1000;
const TRY_REFUSED_AFTER_MS = 5 * 60_000;
const refusedAt = new Map<string, number>();

/** An import needs the browser's storage to itself. */
const mayRun = (status: SyncStatus): boolean => isSyncOn(status) === true && !isRunning(tabKey("import"));

async function exchange(db: BrowserDatabase): Promise<void> {
  // A hidden tab does not poll, and the server may have begun to ask for a token since it last did.
  const status = await getQueryClient().fetchQuery({ ...syncQuery, staleTime: FRESH_MS });
  const link: Link = {
    db,
    onArrivals,
    isBusy: (id) => isRunning(id) || Date.now() < (refusedAt.get(id) ?? 0) + TRY_REFUSED_AFTER_MS,
    // Switching it off ends a long sync at its next request.
    post: (path, body) => (mayRun(status) ? api(path, { body }) : Promise.reject(new Error("Sync is off."))),
  };
  try {
    if (!mayRun(status)) return;
    for (const id of (await push(link, await pull(link, status))).refused) refusedAt.set(id, Date.now());
  } catch (error) {
    if (mayRun(status)) throw error;
  }
}

async function once(): Promise<void> {
  joining ??= joinTabs();
  await joining;
  const db = await withDatabase(async (opened) => opened);
  if (!db) return;
  const fault = await exchange(db).then(() => undefined, toWireError);
  await withDatabase(async () => {
    const [owed, unshared] = await Promise.all([owedChats(db), db.count("private")]);
    useSync.setState({ fault, unshared, owed: owed.length, refused: owed.filter((id) => refusedAt.has(id)) });
  });
}

let queue: Promise<void> = Promise.resolve();
let isQueued = false;

/** One at a time. Any number of calls during one lead to one more. While sync is off it only counts. */
export function sync(): void {
  if (isQueued) return;
  isQueued = true;
  queue = queue.then(() => {
    isQueued = false;
    return once();
  });
}

export async function shareOlderChats(): Promise<void> {
  await withDatabase(sharePrivateChats);
  useSync.setState(({ owed = 0, unshared }) => ({ owed: owed + unshared, unshared: 0 }));
}
