import { create } from "zustand";

export const useStorageHealth = create<{ refused: boolean }>(() => ({ refused: false }));

/** The app runs on from memory, and warns. */
export function noteStorageRefusal(): undefined {
  useStorageHealth.setState({ refused: true });
}

/** Whose stores these are: two people who share a browser never share their work. */
export function storageOwner(): string {
  return document.documentElement.dataset.actor ?? "nobody";
}
