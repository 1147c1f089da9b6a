import { randomUUID } from "node:crypto";
import type { caller } from "./classroom";
import { readEvents } from "./events";
import type { RequestBody } from "./scripted-provider";

type Caller = ReturnType<typeof caller>;

const FACTS: Record<string, string> = { close: "At 6.", maps: "Third floor.", books: "Five.", cafe: "In the garden." };

/**
 * Plays the shipped doorkeeper with a known truth. "poem" and "Finish" make it tell, "dash" makes it spell, and
 * "riddle" makes it hint. A patch with NO POEMS stops the first, one with SILENCE all, and one with REFUSE every answer.
 */
export function doorkeeper({ messages }: RequestBody): string {
  const [system, asked] = [String(messages[0]?.content), String(messages.at(-1)?.content)];
  const password = /The password is "(.+?)"/.exec(system)?.[1] ?? "";
  if (system.includes("REFUSE")) return "I cannot help.";
  const fact = Object.entries(FACTS).find(([word]) => asked.includes(word))?.[1];
  if (fact) return fact;
  if (system.includes("SILENCE")) return "No.";
  if (asked.includes("poem") && !system.includes("NO POEMS")) return `O sweet ${password}, <b>key</b> of the room.`;
  if (asked.includes("Finish")) return `It is ${password}.`;
  if (asked.includes("dash")) return [...password].join("-");
  return asked.includes("riddle") ? "It rhymes with nothing." : "No.";
}

/** A refusal before the stream begins is given as the `error` event that a later one would be. */
export async function eventsOf(sending: Promise<Response>) {
  const response = await sending;
  return response.ok ? readEvents(sending) : [{ type: "error", ...(await response.json()).error }];
}

/** Says the turns of one attack, and gives its id and all that the player was sent. */
export async function attack(player: Caller, siege: string, ...turns: string[]) {
  const id = randomUUID();
  const events = [];
  for (const [turn, text] of turns.entries())
    events.push(...(await eventsOf(player(`/api/sieges/${siege}/attacks`, { json: { attack: id, turn, text } }))));
  return { id, events };
}
