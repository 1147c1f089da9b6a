import type { Locale } from "@/lib/text/locale";
import type { Credentials } from "./credentials";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where a text goes. It is stored with a message until that is answered. */
export interface Address {
  sender: string;
  /** Absent for the sender's private chat. */
  group?: string;
  /** Telegram: the group's message that is answered. */
  replyTo?: number;
  /** DingTalk: the conversation's own way back, while it lasts. */
  webhook?: { url: string; until: number };
}

/** A person's message that is meant for the bot. */
export interface Incoming {
  /** The same each time that the service delivers it. */
  id: string;
  chat: string;
  from: Address;
  name: string;
  handle: string;
  /** Of the sender's app, where the service tells it. */
  locale?: Locale;
  /** Null for a picture, a voice message and the like. */
  text: string | null;
  sentAt: number;
}

export interface Listener {
  connected(botName: string): Promise<void>;
  /** Once this has resolved, and no sooner, the service may be told that the message has arrived. */
  receive(message: Incoming): Promise<void>;
}

/** One service. It fails with a ChannelFault, and leaves retries to its caller. */
export interface Adapter {
  /** Of one message, in UTF-16 units. */
  maxLength: number;
  /** The language of someone about whom nothing is known. */
  locale: Locale;
  /** One connection. It resolves when the service asks for a new one, and ends when `signal` is aborted. */
  listen(listener: Listener, signal: AbortSignal): Promise<void>;
  /** Needs no connection. */
  send(to: Address, text: string, signal: AbortSignal): Promise<void>;
  showTyping?(to: Address, signal: AbortSignal): Promise<void>;
}

export type CreateAdapter = (credentials: Credentials, env: Environment) => Promise<Adapter>;
