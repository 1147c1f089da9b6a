import type { ChatMessage } from "@/lib/prompt/messages";
import type { Reply } from "./reply";
import { stepMessages } from "./steps";
import type { Answer, Message, Question } from "./types";

export interface Exchange {
  question: Question;
  answer?: Answer;
}

export function toExchanges(path: readonly Message[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const message of path) {
    const last = exchanges.at(-1);
    if (message.role === "user") exchanges.push({ question: message });
    else if (last) last.answer = message;
  }
  return exchanges;
}

/** A question that got no text stays on screen, but out of the history, so that the roles alternate. */
export function isAnswered(reply: Reply | undefined): reply is Reply {
  return Boolean(reply?.content.trim() || reply?.steps?.some(({ byCode }) => !byCode));
}

export function toRound(question: string, reply: Reply | undefined): ChatMessage[] {
  if (!isAnswered(reply)) return [];
  return [
    { role: "user", content: question },
    ...(reply.steps ?? []).flatMap(stepMessages),
    { role: "assistant", content: reply.content, reasoning: reply.reasoning },
  ];
}

/** The questions whose rounds the latest request left out. */
export function unsentRounds(exchanges: readonly Exchange[], dropped: number): Set<string> {
  const rounds = exchanges.filter(({ answer }) => isAnswered(answer));
  return new Set(rounds.slice(0, dropped).map(({ question }) => question.id));
}
