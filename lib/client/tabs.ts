import type { Chat, Message } from "@/lib/chat/types";
import { newId } from "@/lib/text/ids";
import { storageOwner } from "./storage/health";
import { readSession, writeSession } from "./storage/session";

// What one person's tabs tell each other. Web Locks would do for some of it, but plain HTTP on a LAN has none.

interface News {
  /** Without `chat`, it is the progress of a reply. */
  changed: { chatId: string; chat?: Chat; messages: readonly Message[] };
  erased: readonly string[];
  /** Chats that changed in storage, with what came from the server. */
  arrived: readonly string[];
  /** Every tab answers with `present`. A tab in the background does so at once, though its timers are slowed. */
  rollCall: null;
  present: { tab: string; tasks: readonly string[] };
  stop: string;
}

const heard = new EventTarget();
let channel: BroadcastChannel | undefined;

function connect(): BroadcastChannel {
  if (channel) return channel;
  channel = new BroadcastChannel(`soulscope-tabs-${storageOwner()}`);
  channel.onmessage = ({ data: [kind, detail] }) => heard.dispatchEvent(new CustomEvent(kind, { detail }));
  return channel;
}

export function tellTabs<Kind extends keyof News>(kind: Kind, news: News[Kind]): void {
  connect().postMessage([kind, news]);
}

/** Returns the way to stop listening. */
export function hearTabs<Kind extends keyof News>(kind: Kind, listener: (news: News[Kind]) => void): () => void {
  connect();
  const relay = (event: Event): void => listener((event as CustomEvent<News[Kind]>).detail);
  heard.addEventListener(kind, relay);
  return () => heard.removeEventListener(kind, relay);
}

let id: string | undefined;

/** It outlives a reload. It lies in sessionStorage only between two pages, since a duplicated tab gets a copy of that. */
export function tabId(): string {
  if (id) return id;
  id = readSession("tab") ?? newId();
  const takeUp = (): void => writeSession("tab", undefined);
  takeUp();
  window.addEventListener("pageshow", takeUp);
  window.addEventListener("pagehide", () => writeSession("tab", id));
  return id;
}

/** A key, for a task or a draft, that no other tab uses. */
export function tabKey(name: string): string {
  return typeof window === "undefined" ? name : `${name}@${tabId()}`;
}
