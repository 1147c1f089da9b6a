import type { TextAttachment } from "@/lib/chat/attachment-types";

/** In the order of the report, the gravest first. */
export const LEFT_OUT_KINDS = [
  "damagedChats",
  "hugeChats",
  "damagedMessages",
  "pictures",
  "files",
  "tools",
  "system",
  "narration",
  "citations",
  "emptyChats",
  "otherFiles",
  "settings",
] as const;

export type LeftOutKind = (typeof LEFT_OUT_KINDS)[number];
export type LeftOut = Partial<Record<LeftOutKind, number>>;

/** Notes something that the import does not carry over. */
export type Leave = (kind: LeftOutKind, count?: number) => void;

export function countInto(leftOut: LeftOut): Leave {
  return (kind, count = 1) => {
    if (count > 0) leftOut[kind] = (leftOut[kind] ?? 0) + count;
  };
}

export interface SourceMessage {
  role: "user" | "assistant";
  text: string;
  /** Without text, it belongs to the next reply. */
  reasoning?: string;
  time?: number;
  model?: string;
  /** A character's name. */
  speaker?: string;
  attachments?: TextAttachment[];
  /** The names of the files that came with it and are left out. A picture may have "". */
  lost?: string[];
}

/** One without a message only holds the tree together. */
export interface SourceNode {
  /** The same in every export of the chat. */
  key: string;
  parent?: string;
  message?: SourceMessage;
}

/** A chat as an app's reader gives it, before anything is repaired. */
export interface SourceChat {
  app: "ChatGPT" | "Claude" | "Open WebUI" | "NextChat" | "SillyTavern";
  /** The same in every export, or "" where the app gives none. */
  key: string;
  title: string;
  createdAt?: number;
  updatedAt?: number;
  nodes: SourceNode[];
  /** The key of the node that was on screen. */
  head?: string;
  /** The app stores one reply as several messages, with its tool calls between them. */
  splitsReplies?: boolean;
}
