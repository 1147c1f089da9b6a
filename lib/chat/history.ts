import type { ChatMessage } from "@/lib/prompt/messages";
import type { Attachment } from "./attachment-types";
import { questionMessage } from "./attachments";
import type { Reply } from "./reply";
import type { Step } from "./steps";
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

/** Of a reply that is no longer arriving: it wrote nothing or broke off, so it is no use in a comparison. */
export function fellThrough({ content, outcome }: Reply): boolean {
  return !content || outcome === "cut" || outcome === "streaming";
}

const INTERRUPTED =
  "The user approved this call, and it was interrupted before its result came. It may have run, in whole or in part. Do not repeat it unasked.";

/** The server fills in for the result of a call that was never started. */
function stepMessages({ content, reasoning, calls, byCode }: Step): ChatMessage[] {
  if (byCode) return [];
  return [
    { role: "assistant", content, reasoning, tool_calls: calls.map(({ call }) => call) },
    ...calls.flatMap(({ call, result, approved }) =>
      result || approved
        ? { role: "tool" as const, tool_call_id: call.id, content: result?.content ?? INTERRUPTED }
        : [],
    ),
  ];
}

export function toRound(question: string, reply: Reply | undefined, attachments?: Attachment[]): ChatMessage[] {
  if (!isAnswered(reply)) return [];
  return [
    questionMessage(question, attachments),
    ...(reply.steps ?? []).flatMap(stepMessages),
    { role: "assistant", content: reply.content, reasoning: reply.reasoning },
  ];
}

/** The questions whose rounds the latest request left out. */
export function unsentRounds(exchanges: readonly Exchange[], dropped: number): Set<string> {
  const rounds = exchanges.filter(({ answer }) => isAnswered(answer));
  return new Set(rounds.slice(0, dropped).map(({ question }) => question.id));
}
