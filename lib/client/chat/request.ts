import type { RequestEvent } from "@/lib/agent/events";
import type { TurnRequest } from "@/lib/agent/input";
import type { Attachment } from "@/lib/chat/attachment-types";
import { questionMessage } from "@/lib/chat/attachments";
import { type Exchange, isAnswered, toExchanges, toRound } from "@/lib/chat/history";
import { pathTo, summaryAt } from "@/lib/chat/tree";
import type { Chat, Thread } from "@/lib/chat/types";
import type { ChatMessage } from "@/lib/prompt/messages";
import { readDraft } from "../drafts";
import { storageOwner } from "../storage/health";
import { readLocal, writeLocal } from "../storage/local";

// Rounds posted beyond the server's limit, for it to fold into the summary or to use if the limit was just raised.
const SPARE_ROUNDS = 50;
const MOST_MESSAGES = 15_000;

/** At three bytes for a character, this stays within what the server takes in one body, which a student's columns share. */
export const mostCharacters = (columns = 1): number => (storageOwner() === "owner" ? 2_000_000 : 300_000 / columns);

export function charactersIn({ images = [], ...message }: ChatMessage): number {
  return images.reduce((sum, { url }) => sum + url.length / 3, JSON.stringify(message).length);
}

/** For a request that is only counted. */
export function withoutPictureData(message: ChatMessage): ChatMessage {
  const images = message.images?.map((image) => ({ ...image, url: `${image.url.slice(0, 64)}…` }));
  return images ? { ...message, images } : message;
}

export function noteRoundLimit(request: RequestEvent): RequestEvent {
  if (readLocal("round-limit") !== request.maxRounds) writeLocal("round-limit", request.maxRounds);
  return request;
}

export function userTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

const messagesOf = ({ question, answer }: Exchange): ChatMessage[] =>
  toRound(question.content, answer, question.attachments);

/** How many of the oldest rounds to leave out, so that the rest can be posted with the question's attachments. */
export function beyondOneBody<Round>(
  rounds: readonly Round[],
  toMessages: (round: Round) => ChatMessage[],
  attachments?: Attachment[],
  copies = 1,
): number {
  let characters = mostCharacters(copies) - charactersIn(questionMessage("", attachments));
  let messages = MOST_MESSAGES;
  const last = rounds.findLastIndex((one) => {
    const round = toMessages(one);
    for (const message of round) characters -= charactersIn(message);
    messages -= round.length;
    return characters < 0 || messages < 0;
  });
  return last + 1;
}

/** The request for a question that follows the message `parentId`, without the question. It leaves room for its attachments. */
export function buildRequest(
  chat: Chat,
  thread: Thread,
  parentId: string | null,
  attachments?: Attachment[],
): TurnRequest {
  const rounds = toExchanges(pathTo(thread, parentId)).filter(({ answer }) => isAnswered(answer));
  const unwanted = chat.fillContext
    ? 0
    : Math.max(0, rounds.length - (readLocal<number>("round-limit") ?? 0) - SPARE_ROUNDS);
  const earlierRounds = unwanted + beyondOneBody(rounds.slice(unwanted), messagesOf, attachments);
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
