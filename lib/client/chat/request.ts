import type { RequestEvent } from "@/lib/agent/events";
import type { TurnRequest } from "@/lib/agent/input";
import { isAnswered, toExchanges, toRound } from "@/lib/chat/history";
import { pathTo, summaryAt } from "@/lib/chat/tree";
import type { Chat, Thread } from "@/lib/chat/types";
import { readDraft } from "../drafts";
import { readLocal, writeLocal } from "../storage/local";

// Rounds posted beyond the server's limit, for it to fold into the summary or to use if the limit was just raised.
const SPARE_ROUNDS = 50;

export function noteRoundLimit(request: RequestEvent): RequestEvent {
  if (readLocal("round-limit") !== request.maxRounds) writeLocal("round-limit", request.maxRounds);
  return request;
}

export function userTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** The request for a question that follows the message `parentId`, without the question. */
export function buildRequest(chat: Chat, thread: Thread, parentId: string | null): TurnRequest {
  const rounds = toExchanges(pathTo(thread, parentId)).filter(({ answer }) => isAnswered(answer));
  const earlierRounds = Math.max(0, rounds.length - (readLocal<number>("round-limit") ?? 0) - SPARE_ROUNDS);
  return {
    chatId: chat.id,
    channel: "web",
    approvals: true,
    timeZone: userTimeZone(),
    persona: chat.personaId,
    source: readDraft(chat.personaId)?.source,
    model: chat.model,
    mode: chat.mode,
    reasoning_effort: chat.effort,
    summary: summaryAt(thread, parentId)?.summary ?? { text: "", rounds: 0 },
    earlierRounds,
    messages: rounds.slice(earlierRounds).flatMap(({ question, answer }) => toRound(question.content, answer)),
  };
}
