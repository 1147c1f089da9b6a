import type { Attachment } from "@/lib/chat/attachment-types";
import { questionMessage } from "@/lib/chat/attachments";
import { tokensOf } from "@/lib/chat/excerpts";
import { bestPassages } from "@/lib/chat/passages";
import { estimateTokens } from "@/lib/prompt/tokens";
import { charactersIn, mostCharacters } from "../chat/request";
import type { Held } from "../storage/database";
import type { Pending } from "./held";
import type { Room } from "./room";

/** Passages leave most of the context to the chat that follows. */
const PASSAGE_SHARE = 1 / 3;
const MOST_PASSAGE_TOKENS = 6000;
/** Less than this of a file is no use to anyone. */
const LEAST_TOKENS = 200;

type Limits = Pick<Room, "tokens" | "blind"> & { columns?: number };

export interface Entry {
  item: Pending;
  held: Held;
  /** How many of the model's tokens one of our estimate is. */
  scale: number;
}

export interface Planned extends Entry {
  /** As it would be sent. */
  attachment: Attachment;
  tokens: number;
  /** No passage matched, so these are the first. */
  isUnmatched?: boolean;
}

export type Obstacle =
  | { kind: "blind"; model: string; isColumn: boolean }
  | { kind: "too-long"; file: Planned; room: number }
  | { kind: "too-many-tokens" | "too-many-bytes" };

export interface Plan {
  planned: Planned[];
  /** The tokens that are still free. Absent where no context is known. */
  free?: number;
  /** Why it cannot be sent. */
  obstacle?: Obstacle;
}

function choose({ item: { part, leftOut }, held: { attachment }, scale }: Entry, question: string, tokens: number) {
  if (attachment.kind === "picture") return { attachment: { ...attachment, leftOut } };
  if (!part) return { attachment };
  if (part !== "passages") return { attachment: { ...attachment, excerpt: { by: "pages" as const, spans: part } } };
  const { spans, isMatch } = bestPassages(attachment, question, tokens / scale);
  return { attachment: { ...attachment, excerpt: { by: "passages" as const, spans } }, isUnmatched: !isMatch };
}

function obstacleTo(planned: readonly Planned[], free: number, { blind, columns }: Limits): Obstacle | undefined {
  const message = questionMessage(
    "",
    planned.map(({ attachment }) => attachment),
  );
  if (blind && message.images) return { kind: "blind", model: blind, isColumn: (columns ?? 1) > 1 };
  if (free >= 0) return charactersIn(message) > mostCharacters(columns) ? { kind: "too-many-bytes" } : undefined;
  const [file] = planned.filter(({ attachment }) => attachment.kind === "text").sort((a, b) => b.tokens - a.tokens);
  if (!file) return { kind: "too-many-tokens" };
  if (file.tokens + free >= LEAST_TOKENS) return { kind: "too-long", file, room: file.tokens + free };
  // Another file is too long as well, and gets its turn once this one is settled.
  return file.item.part ? { kind: "too-many-tokens" } : { kind: "too-long", file, room: 0 };
}

/** What would go with this question. Nothing is cut that the user has not chosen to cut. */
export function planFor(entries: readonly Entry[], question: string, room: Limits): Plan {
  const all = (room.tokens ?? Number.POSITIVE_INFINITY) - estimateTokens(question);
  const sharing = entries.filter(({ item }) => item.part === "passages").length;
  const passageTokens = Math.min(MOST_PASSAGE_TOKENS, all * PASSAGE_SHARE) / sharing;
  const planned = entries.map((entry): Planned => {
    const chosen = choose(entry, question, passageTokens);
    return { ...entry, ...chosen, tokens: Math.ceil(tokensOf(chosen.attachment) * entry.scale) };
  });
  const free = planned.reduce((rest, { tokens }) => rest - tokens, all);
  return { planned, free: Number.isFinite(free) ? free : undefined, obstacle: obstacleTo(planned, free, room) };
}
