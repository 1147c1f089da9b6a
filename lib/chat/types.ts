import type { TurnRequest } from "@/lib/agent/input";
import type { Effort, ModelChoice } from "@/lib/model/types";
import type { Attachment } from "./attachment-types";
import type { Reply } from "./reply";

export interface Chat {
  id: string;
  title: string;
  /** Null is no persona. */
  personaId: string | null;
  model?: ModelChoice;
  /** Named in the environment section, such as "plan". */
  mode?: string;
  /** How hard the model thinks. Without one, the model decides. */
  effort?: Effort;
  /** Sends as much history as the model's context holds, whatever config.yaml allows. */
  fillContext?: boolean;
  /** Which of the persona's greetings opens it. Absent and 0 are the first. */
  greeting?: number;
  pinned?: boolean;
  /** The last message of the branch on screen. A chat without one is blank, and neither listed nor stored. */
  headId: string | null;
  createdAt: number;
  updatedAt: number;
  /** Set while it lies among the deleted chats, from where it can be restored. */
  deletedAt?: number;
  /** When each field last changed. Of two devices' copies, each field is taken from the later. */
  stamps?: Record<string, number>;
}

export type Summary = NonNullable<Reply["summary"]>;

interface TreeNode {
  id: string;
  chatId: string;
  parentId: string | null;
  createdAt: number;
  /** When it last changed. Of two copies of a message, the later one holds. Version 1 had none. */
  changedAt?: number;
}

/** What the user has set for one turn alone. */
export type OneTurn = Pick<TurnRequest, "reminder" | "tool_choice">;

export interface Question extends TreeNode {
  role: "user";
  content: string;
  attachments?: Attachment[];
}

export interface Answer extends TreeNode, Reply {
  role: "assistant";
  /** An earlier reply to the same question, shown beside this one. */
  besideId?: string;
  /** Kept so that answering again asks the same thing. */
  once?: OneTurn;
}

export type Message = Question | Answer;

/** All the messages of a chat, on every branch, by id. */
export type Thread = Readonly<Record<string, Message>>;
