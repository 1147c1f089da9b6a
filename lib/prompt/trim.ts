import { AppError } from "@/lib/errors";
import { pictureTokens } from "./attachments";
import type { ChatMessage } from "./messages";
import type { Round } from "./rounds";
import { MESSAGE_OVERHEAD, type TokenCounter } from "./tokens";

export interface Limits {
  /** The current question counts as a round, and is kept even at 0. */
  maxRounds: number;
  /** Of the history, without the current round. */
  maxMessages?: number;
  /** Rounds go this many at a time, so that the start of the history holds still in between. */
  dropRounds?: number;
  /** Rounds before the given ones, which count as dropped. */
  earlierRounds?: number;
  /** Null when it is unknown; then only the rounds are counted. */
  contextTokens: number | null;
  /** The room to leave for the reply, as far as dropping history can make it. */
  replyTokens: number;
}

export const LIMIT_KINDS = ["rounds", "messages", "context", "request"] as const;

/** The tightest of the limits. `request` is the client, which posted only so many rounds. */
export interface Limit {
  by: (typeof LIMIT_KINDS)[number];
  /** In rounds, but for `messages`, and for `context`, which is in tokens. */
  size: number;
}

export interface Trimmed {
  kept: Round[];
  /** The size of each kept round. */
  tokens: number[];
  dropped: number;
  /** Absent if nothing was dropped. */
  limit?: Limit;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export async function countMessages(messages: readonly ChatMessage[], counter: TokenCounter): Promise<number[]> {
  const texts = messages.map(({ content, tool_calls = [] }) =>
    [content, ...tool_calls.map((call) => JSON.stringify(call.function))].join("\n"),
  );
  const counts = await counter.count(texts);
  return counts.map((tokens, at) => tokens + MESSAGE_OVERHEAD + sum(messages[at]?.images?.map(pictureTokens) ?? []));
}

function doesNotFit(persona: number, question: number, context: number, exact: boolean): AppError {
  const [about, 约] = exact ? ["", ""] : ["about ", "约 "];
  return new AppError(
    "context_overflow",
    400,
    [
      `The persona (${about}${persona} tokens) and the question (${about}${question} tokens) do not fit in the model's context of ${context} tokens. Shorten one of them, or choose a model with a larger context.`,
      `人设（${约}${persona} token）加上问题（${约}${question} token）放不进模型 ${context} token 的上下文。请缩短其中之一，或换用上下文更大的模型。`,
    ],
    { details: { persona, question, context } },
  );
}

/** Keeps the newest whole rounds that fit beside `pinnedTokens`, which stand for all that is never dropped. */
export async function trim(
  rounds: readonly Round[],
  pinnedTokens: number,
  limits: Limits,
  counter: TokenCounter,
): Promise<Trimmed> {
  const { maxRounds, maxMessages = Number.POSITIVE_INFINITY, dropRounds = 1, earlierRounds = 0 } = limits;
  const { contextTokens, replyTokens } = limits;
  const candidates = rounds.slice(-Math.max(1, maxRounds));
  let limit: Limit | undefined = earlierRounds > 0 ? { by: "request", size: rounds.length } : undefined;
  if (candidates.length < rounds.length) limit = { by: "rounds", size: candidates.length };
  let surplus = candidates.slice(0, -1).flat().length - maxMessages;
  if (surplus > 0) limit = { by: "messages", size: maxMessages };
  while (surplus > 0) surplus -= candidates.shift()?.length ?? surplus;
  const counts = await countMessages(candidates.flat(), counter);
  const sizes = candidates.map((round) => sum(counts.splice(0, round.length)));

  let first = 0;
  if (contextTokens !== null) {
    const question = sizes.at(-1) ?? 0;
    if (pinnedTokens + question >= contextTokens)
      throw doesNotFit(pinnedTokens, question, contextTokens, counter.exact);
    let excess = pinnedTokens + sum(sizes) + replyTokens - contextTokens;
    while (excess > 0 && first < sizes.length - 1) excess -= sizes[first++] ?? 0;
    if (first > 0) limit = { by: "context", size: contextTokens };
  }
  const fitting = candidates.length - first;
  const mustDrop = earlierRounds + rounds.length - fitting;
  // Counted from the start of the chat, so that each turn finds the same cut. The last reply always stays.
  const step = Math.min(dropRounds, Math.max(1, fitting - 1));
  const extra = Math.ceil(mustDrop / step) * step - mustDrop;
  return {
    kept: candidates.slice(first + extra),
    tokens: sizes.slice(first + extra),
    dropped: mustDrop + extra,
    limit,
  };
}
