import { create } from "zustand";
import type { SyncStatus } from "@/lib/chat/sync";
import type { Chat } from "@/lib/chat/types";
import type { WireError } from "@/lib/errors";
import { api, toWireError } from "../api";
import { repository } from "../chat/repository";
import { dropChats, loadChats, useChats } from "../chat/store";
import { forgetUnsent } from "../chat/unsent";
import { withDatabase } from "../storage/database";
import { hearTabs, tellTabs } from "../tabs";
import { isRunning } from "../tasks";
import { takeArrivals } from "./arrivals";
import type { Arrivals, Link } from "./link";
import { owedChats, sharePrivateChats } from "./outbox";
import { pull } from "./pull";
import { push } from "./push";

interface SyncState {
  /** Chats with changes that the server lacks. Absent before the first look. */
  owed?: number;
  /** Chats from before there was a copy on the server. */
  unshared: number;
  tooLarge: number;
  /** Chats that were erased elsewhere and kept here, of which the user has not been told. */
  kept: number;
  fault?: WireError;
}

export const useSync = create<SyncState>(() => ({ unshared: 0, tooLarge: 0, kept: 0 }));

async function onArrivals({ changed, erased, kept }: Arrivals): Promise<void> {
  const gone = erased.flatMap((id) => useChats.getState().chats[id] ?? []);
  for (const chat of gone) forgetUnsent(chat);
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

/** `status` is absent while sync is off: then it only counts. */
async function once(status: () => SyncStatus | undefined): Promise<void> {
  joining ??= joinTabs();
  await joining;
  const db = await withDatabase(async (opened) => opened);
  if (!db) return;
  const link: Link = {
    db,
    onArrivals,
    isBusy: isRunning,
    // Switching it off ends a long sync at its next request.
    post: (path, body) => (status() ? api(path, { body }) : Promise.reject(new Error("Sync is off."))),
  };
  try {
    const copy = status();
    const { tooLarge = [] } = copy ? await push(link, await pull(link, copy)) : {};
    useSync.setState({ fault: undefined, tooLarge: tooLarge.length });
  } catch (error) {
    useSync.setState({ fault: status() && toWireError(error) });
  }
  await withDatabase(async () =>
    useSync.setState({ owed: (await owedChats(db)).length, unshared: await db.count("private") }),
  );
}

let queue: Promise<void> = Promise.resolve();
let isQueued = false;

/** One at a time. Any number of calls during one lead to one more. */
export function sync(status: () => SyncStatus | undefined): void {
  if (isQueued) return;
  isQueued = true;
  queue = queue.then(() => {
    isQueued = false;
    return once(status);
  });
}

export async function shareOlderChats(): Promise<void> {
  await withDatabase(sharePrivateChats);
  useSync.setState(({ owed = 0, unshared }) => ({ owed: owed + unshared, unshared: 0 }));
}
