import type { PackedRequest } from "./packing";
import { fieldsOf } from "./stamps";
import type { Chat, Message } from "./types";

// What a browser and the server's copy tell each other. docs/devices.md has the rules.

/** As it is stored: the bulk of its attachments and the texts of its requests are keys into its chat's texts. */
export interface StoredMessage {
  message: Message;
  requests?: PackedRequest[];
}

export type SyncRecord = { chat: string } & (
  | { kind: "chat"; value: Chat }
  | { kind: "message"; value: StoredMessage }
  | { kind: "text"; key: string; value: string }
  // `seen` is how far the eraser had pulled. If that missed messages, whoever has them keeps the chat.
  | { kind: "erased"; seen?: number; value?: { isContested: true } | null }
);

export interface SyncStatus {
  /** Names this copy. Another name means that all must be sent again, and that a yes to the old one no longer holds. */
  copy: string;
  /** Grows with each change. */
  seq: number;
  chats: number;
  /** Browsers sync without being asked. */
  automatic: boolean;
  /** Whoever has the owner's token can read the copy. Without one, whoever uses the server's machine can. */
  hasToken: boolean;
}

export interface Pulled {
  records: SyncRecord[];
  /** Where to go on from. */
  seq: number;
  hasMore: boolean;
  /** The copy is older than what this browser has seen, as after a backup was put back. */
  isRewound?: boolean;
}

export interface Pushed {
  /** Chats that another device has erased. Nothing of theirs was taken. */
  erased: string[];
  /** Where it took anything. The next pull shows it, to learn whether the copy still has that. */
  seq?: number;
}

export const MAX_RECORDS = 1000;
export const MAX_PUSH_BYTES = 32 * 1024 * 1024;

/** The same whichever copy comes first, and however often: a rename here and a pin there both hold. */
export function mergeChats(a: Chat, b: Chat): Chat {
  const stampOf = (chat: Chat, field: string): number => chat.stamps?.[field] ?? 0;
  const textOf = (chat: Chat, field: keyof Chat): string => JSON.stringify(chat[field]) ?? "";
  const fields = fieldsOf(a, b).sort();
  const values = fields.flatMap((field) => {
    const lead = stampOf(a, field) - stampOf(b, field);
    const { [field]: value } = lead > 0 || (lead === 0 && textOf(a, field) >= textOf(b, field)) ? a : b;
    return value === undefined ? [] : [[field, value]];
  });
  const stamps = fields.map((field) => [field, Math.max(stampOf(a, field), stampOf(b, field))] as const);
  return {
    ...(Object.fromEntries(values) as Chat),
    id: a.id,
    createdAt: Math.min(a.createdAt, b.createdAt),
    updatedAt: Math.max(a.updatedAt, b.updatedAt),
    stamps: Object.fromEntries(stamps.filter(([, stamp]) => stamp > 0)),
  };
}
