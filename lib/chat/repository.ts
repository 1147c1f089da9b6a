import type { Chat, Message } from "./types";

/** Where one person's chats are kept. */
export interface ChatRepository {
  /** The deleted ones too. */
  chats(): Promise<Chat[]>;
  /** They come without their requests. */
  messages(chatId: string): Promise<Message[]>;
  /**
   * All or nothing, so that a chat's head never names a message that is missing. The messages are of one chat.
   * An answer that comes without requests keeps those that it has.
   */
  save(chat: Chat | null, messages: readonly Message[]): Promise<void>;
}
