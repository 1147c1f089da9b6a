import type { ChatMessage } from "@/lib/prompt/messages";
import type { Grant, StoredTurn, Via } from "./types";

export const VISITS_PER_PAGE = 25;
export const TURNS_PER_PAGE = 100;

/** What publishing the saved file would do now. */
export interface Outlook {
  /** Its id as it is now. */
  persona: string;
  name: string;
  source: string;
  version: string;
  model: string;
  /** Those that would give this persona a tool. */
  usable: Grant[];
  isGuarded: boolean;
  /** What would go before a visitor's first message, with the grants that were asked for. */
  messages: ChatMessage[];
  /** The release that visitors get, and how the file and the settings have moved on from it. */
  live: Departure | null;
  /** While it is unpublished, the same of the release that was live last. */
  lastLive: Departure | null;
  /** Where other devices can reach this server, if they can. */
  openAt: string | null;
}

interface Departure {
  source: string;
  isGuarded: boolean;
  modelDiffers: boolean;
  settingsDiffer: boolean;
}

export interface VisitSummary {
  id: string;
  via: Via;
  label: string;
  lastAt: number;
  turns: number;
  thumbsDown: number;
  held: number;
  /** It has a thumbs-down or a held reply that the author has not marked as seen. */
  isFlagged: boolean;
  /** The turn to open it at: its first unseen flag, or else its first flag, or else its first turn. */
  focus: number;
  /** The start of that turn's question. */
  excerpt: string;
}

export interface VisitList {
  visits: VisitSummary[];
  total: number;
  flagged: number;
  /** From 1. One past the end gives the last. */
  page: number;
}

export interface VisitDetail {
  visit: VisitSummary;
  turns: (StoredTurn & { isFlagged: boolean })[];
}
