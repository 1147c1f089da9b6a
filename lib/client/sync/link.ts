import type { BrowserDatabase } from "../storage/database";

/** What a sync has changed in this browser's storage. */
export interface Arrivals {
  changed: string[];
  erased: string[];
  /** Erased elsewhere, and kept among the deleted chats here. */
  kept: string[];
}

/** All that a sync touches, so that a test can run several browsers against one server. */
export interface Link {
  db: BrowserDatabase;
  post<T>(path: string, body: unknown): Promise<T>;
  /** It is sent later, as while a reply is on its way in it. */
  isBusy(chatId: string): boolean;
  onArrivals(arrivals: Arrivals): unknown;
}
