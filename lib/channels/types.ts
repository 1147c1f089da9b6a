export const CHANNEL_KINDS = ["telegram", "dingtalk"] as const;
export type ChannelKind = (typeof CHANNEL_KINDS)[number];

/** What the server that holds the lease reports. */
export type LinkState = "connecting" | "connected" | "retrying" | "refused";
/** `waiting` means that no server holds it just now. */
export type ChannelState = LinkState | "waiting" | "paused" | "unpublished";

export type Standing = "asking" | "allowed" | "blocked";

export interface PersonView {
  id: string;
  /** Anyone can choose any name. */
  name: string;
  /** Unique at the service. */
  handle: string;
  standing: Standing;
  askedAt: number;
}

/** It holds nothing of the secret. */
export interface ChannelView {
  id: string;
  publication: string;
  /** Null while the persona is in the trash. */
  persona: string | null;
  kind: ChannelKind;
  /** The bot's name once the service has given it, or else its id. */
  name: string;
  state: ChannelState;
  /** It stays after the channel has recovered, until the secret is replaced. */
  lastError: { message: string; at: number } | null;
  /** Newest first. */
  people: PersonView[];
}
