import { useLocal, writeLocal } from "./storage/local";

/** Absent until this browser has been found to be a newcomer's, or not. */
export interface GuideState {
  open: boolean;
  /** The reply with which the three moves were made. The guide's last words stay only under that one. */
  doneAt?: string;
}

const KEY = "guide";

export function useGuide(): GuideState | undefined {
  return useLocal<GuideState>(KEY)[0];
}

export function setGuide(state: GuideState): void {
  writeLocal(KEY, state);
}
