import type { RequestEvent } from "@/lib/agent/events";
import type { TurnRequest } from "@/lib/agent/input";
import { type Exchange, isAnswered, toExchanges, toRound } from "@/lib/chat/history";
import { pathTo, summaryAt } from "@/lib/chat/tree";
import type { Chat, Thread } from "@/lib/chat/types";
import type { ChatMessage } from "@/lib/prompt/messages";
import { readDraft } from "../drafts";
import { readLocal, writeLocal } from "../storage/local";

// Rounds posted beyond the server's limit, for it to fold into the summary or to use if the limit was just raised.
const SPARE_ROUNDS = 50;
// At three bytes for a character, these stay within what the server takes in one body.
const MOST = { characters: 2_000_000, messages: 15_000 };

export function noteRoundLimit(request: RequestEvent): RequestEvent {
  if (readLocal("round-limit") !== request.maxRounds) writeLocal("round-limit", request.maxRounds);
  return request;
}

export function userTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

const messagesOf = ({ question, answer }: Exchange): ChatMessage[] => toRound(question.content, answer);

/** How many of the oldest rounds to leave out, so that the rest can be posted. */
function beyondOneBody(rounds: readonly Exchange[]): number {
  let { characters, messages } = MOST;
  const last = rounds.findLastIndex((exchange) => {
    const round = messagesOf(exchange);
    characters -= JSON.stringify(round).length;
    messages -= round.length;
    return characters < 0 || messages < 0;
  });
  return last + 1;
}

/** The request for a question that follows the message `parentId`, without the question. */
export function buildRequest(chat: Chat, thread: Thread, parentId: string | null): TurnRequest {
  const rounds = toExchanges(pathTo(thread, parentId)).filter(({ answer }) => isAnswered(answer));
  const earlierRounds = chat.fillContext
    ? beyondOneBody(rounds)
    : Math.max(0, rounds.length - (readLocal<number>("round-limit") ?? 0) - SPARE_ROUNDS);
  return {
    chatId: chat.id,
    channel: "web",
    approvals: true,
    timeZone: userTimeZone(),
    persona: chat.personaId,
    source: readDraft(chat.personaId)?.source,
    model: chat.model,
    mode: chat.mode,
    greeting: chat.greeting,
    reasoning_effort: chat.effort,
    summary: summaryAt(thread, parentId)?.summary ?? { text: "", rounds: 0 },
    earlierRounds,
    fillContext: chat.fillContext,
    messages: rounds.slice(earlierRounds).flatMap(messagesOf),
  };
}
