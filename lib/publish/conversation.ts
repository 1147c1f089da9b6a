import { AppError } from "@/lib/errors";
import type { ChatMessage } from "@/lib/prompt/messages";
import type { Publisher } from "./publisher";
import type { Visitor, VisitorEvent } from "./types";
import type { VisitorInput } from "./visitor-input";
import { visitorTurn } from "./visitor-turn";
import { actorIdOf, findOpenVisit, forVisitor, startVisit, turnsOf } from "./visits";

/** More than any history limit that a small budget would bear. The turn trims further. */
const HISTORY_TURNS = 50;

export interface Message extends Pick<VisitorInput, "locale" | "channel" | "chatId" | "timeZone"> {
  publication: string;
  visitor: Visitor;
  text: string;
}

/** Answers one message from a page or a channel. The earlier turns are the server's, and never the visitor's to give. */
export async function* answerVisitor(
  publisher: Publisher,
  { publication, visitor, text, ...context }: Message,
  signal: AbortSignal,
): AsyncGenerator<VisitorEvent, void> {
  const { db, answering } = publisher;
  const who = actorIdOf(publication, visitor);
  if (answering.has(who)) {
    throw new AppError("too_fast", 429, [
      "Your last message is still being answered. Wait for its reply, then send this one.",
      "上一条消息还在回答中。请等它答完再发这一条。",
    ]);
  }
  async function open() {
    const visit = (await findOpenVisit(db, publication, visitor)) ?? (await startVisit(db, publication, visitor, true));
    const answered = (await turnsOf(db, visit, HISTORY_TURNS)).filter(({ reply }) => reply.trim());
    const history = answered.flatMap(({ question, reply }): ChatMessage[] => [
      { role: "user", content: question },
      { role: "assistant", content: reply },
    ]);
    const messages: ChatMessage[] = [...history, { role: "user", content: text }];
    return { visit, input: { ...context, chatId: context.chatId ?? visit, messages } };
  }

  answering.add(who);
  const events = visitorTurn(publisher, { publication, visitor, open, signal });
  try {
    for (;;) {
      const { done, value: event } = await events.next();
      if (done) {
        if (event) return yield { type: "done", turn: forVisitor(event) };
        throw new AppError("not_found", 404, [
          "This conversation was deleted while it was being answered. Send a message to start a new one.",
          "这段对话在回答途中被删除了。发一条消息即可重新开始。",
        ]);
      }
      if (event.type === "status" && event.phase === "queue") yield { type: "queue", position: event.position };
      else if (
        event.type === "text" ||
        event.type === "reclassify" ||
        event.type === "guarded" ||
        event.type === "replaced"
      )
        yield event;
    }
  } finally {
    await events.return(undefined).finally(() => answering.delete(who));
  }
}
