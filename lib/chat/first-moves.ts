import type { PersonaStamp } from "@/lib/persona/types";
import { fellThrough } from "./history";
import { pathTo } from "./tree";
import type { Answer, Chat, Message, Thread } from "./types";

export const MOVES = ["ask", "change", "compare"] as const;
export type Move = (typeof MOVES)[number] | "done";

export interface Now {
  /** A reply is on its way. */
  busy: boolean;
  hasDraft: boolean;
  /** The text that the next request would use. A draft's version comes from the server, a moment late. */
  persona?: Pick<PersonaStamp, "id" | "version"> | null;
}

const isAnswer = (message?: Message): message is Answer => message?.role === "assistant";

/** Which of a newcomer's three moves comes next, read from the chat itself. */
export function nextMove(thread: Thread, chat: Pick<Chat, "headId" | "personaId">, now: Now): Move {
  const answers = pathTo(thread, chat.headId).filter(isAnswer);
  if (now.busy && answers.at(-1)?.besideId) return "compare";
  const last = answers.at(now.busy ? -2 : -1);
  const beside = thread[last?.besideId ?? ""];
  const before = isAnswer(beside) ? beside : undefined;
  // A second try that fell through leaves the first reply to compare with.
  const wrote = (last?.content && !(before && fellThrough(last)) ? last : before)?.sent?.persona;
  if (!wrote || wrote.id !== chat.personaId) return "ask";
  const earlier = before?.sent?.persona;
  if (!now.busy && earlier?.id === wrote.id && earlier.version !== wrote.version) return "done";
  const differs = now.persona?.id === wrote.id && now.persona.version !== wrote.version;
  return differs || (now.hasDraft && !wrote.draft) ? "compare" : "change";
}
