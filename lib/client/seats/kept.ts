import { useMemo, useSyncExternalStore } from "react";
import type { OwnSeat } from "@/lib/classroom/types";
import type { Draft } from "../drafts";
import { noteStorageRefusal, storageOwner } from "../storage/health";
import { subscribeLocal } from "../storage/local";

// The server forgets a student at once. What they may still want is in their browser, under the id that they had.

const SEAT_NAME = /^soulscope:1:student-[\w-]+:seat$/;

/** Under the student's id even on the join page, whose own stores are still someone else's. */
export function noteSeat(seat: OwnSeat): void {
  try {
    localStorage.setItem(`soulscope:1:${seat.student}:seat`, JSON.stringify(seat));
  } catch {
    noteStorageRefusal();
  }
}

/** The stored texts, one a line, so that they compare equal while nothing has changed. */
function storedSeats(): string {
  try {
    const names = Object.keys(localStorage).filter((name) => SEAT_NAME.test(name) && !name.includes(storageOwner()));
    return names.map((name) => localStorage.getItem(name)).join("\n");
  } catch {
    return "";
  }
}

function parse<T extends { source: string }>(text: string | null): T[] {
  try {
    const value: T = JSON.parse(text ?? "");
    return typeof value.source === "string" ? [value] : [];
  } catch {
    return [];
  }
}

/** The seats that this browser had and has no more, newest first. */
export function useFormerSeats(): OwnSeat[] {
  const stored = useSyncExternalStore(subscribeLocal, storedSeats, () => "");
  return useMemo(
    () =>
      stored
        .split("\n")
        .flatMap(parse<OwnSeat>)
        .sort(newestFirst),
    [stored],
  );
}

const newestFirst = (a: OwnSeat, b: OwnSeat): number => b.joinedAt - a.joinedAt;

/** What they had typed in their own persona and not saved. */
export function draftOf({ student }: OwnSeat): string | undefined {
  return parse<Draft>(localStorage.getItem(`soulscope:1:${student}:draft:soul`))[0]?.source;
}

// It names nobody, and lasts as long as the tab, so that a reload does not ask a student for the owner's token.
const ERASED = "soulscope:1:seat-erased";

function wasErased(): boolean {
  try {
    return sessionStorage.getItem(ERASED) !== null;
  } catch {
    return false;
  }
}

/** Whether a seat was erased in this tab. */
export const useWasErased = (): boolean => useSyncExternalStore(subscribeLocal, wasErased, () => false);

export function eraseLocal({ student }: OwnSeat): void {
  for (const storage of [localStorage, sessionStorage]) {
    for (const name of Object.keys(storage)) if (name.includes(`:${student}:`)) storage.removeItem(name);
  }
  try {
    sessionStorage.setItem(ERASED, "true");
  } catch {
    noteStorageRefusal();
  }
  // A browser tells only the other tabs.
  dispatchEvent(new StorageEvent("storage"));
}
