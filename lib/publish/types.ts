import type { DoneReason, GuardEvent } from "@/lib/agent/events";

/** What an author can grant. Each visitor gets their own files and memories. */
export const GRANTS = ["time", "todo", "files", "memories"] as const;
export type Grant = (typeof GRANTS)[number];

export interface PublicationLimits {
  /** Tokens in and out, by all visitors, in one UTC day. */
  dailyTokens: number;
  /** Messages by one visitor. */
  callsPerMinute: number;
  replyTokens: number;
  /** Replies at once, on each server. */
  atOnce: number;
}

/** Unlike a release, these apply as soon as they are changed. */
export interface PublicationSettings {
  version: 1;
  limits: PublicationLimits;
  /** Sites that may show the widget, and call with a key from a browser. */
  origins: string[];
  /** After a conversation's last message. */
  retentionDays: number;
}

export const DEFAULT_SETTINGS: PublicationSettings = {
  version: 1,
  limits: { dailyTokens: 200_000, callsPerMinute: 10, replyTokens: 600, atOnce: 4 },
  origins: [],
  retentionDays: 30,
};

export const MAX_VISITOR_TEXT = 4000;

export interface ReleaseSummary {
  /** Counted from 1. */
  number: number;
  /** Of the persona's text. */
  version: string;
  name: string;
  model: string;
  grants: Grant[];
  /** The release whose place it took, which is where a roll-back leads. */
  replaced?: number;
  publishedAt: number;
}

export interface PublicationView {
  id: string;
  /** Null while the persona is in the trash, and the publication is off the air with it. */
  persona: string | null;
  /** The visitor's page. */
  url: string;
  /** Whether any other device can reach this server. */
  isReachable: boolean;
  /** The number of the release that visitors get. */
  live: number | null;
  /** The same, or while it is unpublished, the one that they got last. */
  lastLive: number;
  /** Newest first. */
  releases: ReleaseSummary[];
  settings: PublicationSettings;
  spentToday: number;
  /** The last failure that a visitor met, which they were not told. A later reply clears it. */
  fault: { message: string; at: number } | null;
  visits: number;
  flagged: number;
}

export type Via = "page" | "key" | "telegram" | "dingtalk";

export interface Visitor {
  /** Unique within its way in, such as a page's secret or a channel's chat. */
  id: string;
  via: Via;
  /** For the author: a key's name, or a chat's. */
  label?: string;
  /** Whose rate and place in the queue it uses, where several share one, as behind one key. */
  account?: string;
}

/** What a visitor may see of one of their own turns. */
export interface VisitorTurn {
  number: number;
  question: string;
  reply: string;
  outcome: DoneReason | "stopped" | "error";
  /** The reply is the author's own sentence. */
  isReplaced: boolean;
  thumb: -1 | 0 | 1;
  at: number;
}

export interface TurnDetail extends Pick<VisitorTurn, "outcome" | "isReplaced"> {
  release: number;
  model: string;
  /** `fault` says why a check could not be decided. */
  held: { rule: string; text: string; fault?: string }[];
  /** What a key's holder sent before the question, as far as it is kept. */
  before?: { role: string; content: string }[];
}

export type StoredTurn = VisitorTurn & TurnDetail;

export type VisitorEvent =
  // 0 once the wait is over.
  | { type: "queue"; position: number }
  | { type: "text"; text: string }
  | { type: "reclassify" }
  | Exclude<GuardEvent, { type: "held" }>
  | { type: "done"; turn: VisitorTurn };
