import type { Requester } from "@/lib/model/types";
import type { RequestEvent } from "./events";
import type { TurnInput } from "./input";

interface Sent extends Pick<RequestEvent, "messages"> {
  sections: { id: string; stability?: string; message: number; end: number }[];
}

/** The persona ends where the first section begins that can differ from chat to chat, such as a summary. */
export function personaEnd({ sections, messages }: Sent): Requester["personaEnd"] {
  const [first] = messages;
  if (sections.length === 0)
    return first?.role === "system" ? { message: 0, character: first.content.length } : undefined;
  const changing = sections.findIndex(({ id, stability }) => stability !== "stable" && id !== "caller");
  const last = (changing === -1 ? sections : sections.slice(0, changing)).at(-1);
  return last && { message: last.message, character: last.end };
}

export function requesterOf({ actor, chatId }: TurnInput, request: RequestEvent): Requester {
  return { actorId: actor.id, chatId, personaEnd: personaEnd(request) };
}
