import type { RequestEvent } from "@/lib/agent/events";
import type { Answer, Chat, Message } from "./types";

/** Where one person's chats are kept. */
export interface ChatRepository {
  /** The deleted ones too. */
  chats(): Promise<Chat[]>;
  /** Of one chat, or of all. They come without their requests. */
  messages(chatId?: string): Promise<Message[]>;
  requests(answer: Answer): Promise<RequestEvent[]>;
  /**
   * All or nothing, so that a chat's head never names a message that is missing. The messages are of one chat.
   * An answer that comes without requests keeps those that it has.
   */
  save(chat: Chat | null, messages: readonly Message[]): Promise<void>;
  /** For good, with its messages and their requests. */
  erase(chatId: string): Promise<void>;
}
