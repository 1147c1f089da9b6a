import type { TurnEvent } from "@/lib/agent/events";
import { AppError } from "@/lib/errors";
import type { ChatMessage } from "@/lib/prompt/messages";
import type { KeySummary } from "@/lib/publish/keys";
import type { Publisher } from "@/lib/publish/publisher";
import type { TurnDetail, Visitor } from "@/lib/publish/types";
import { visitorTurn } from "@/lib/publish/visitor-turn";
import { actorIdOf, startVisit } from "@/lib/publish/visits";
import { forStranger } from "../stranger-errors";
import type { Call, Caller } from "./caller";
import { modelOfKey } from "./holder-model";
import { watchKey, withRetryTime } from "./holder-refusals";

/** How much of what came before the question is kept for the author. Each call sends it all again. */
const BEFORE = { messages: 12, characters: 2000 };
const ITEM_PREFIX = "msg_";

function shown({ role, content, tool_calls = [] }: ChatMessage): { role: string; content: string } {
  const calls = tool_calls.map(({ function: call }) => `${call.name}(${call.arguments})`);
  const text = [content, ...calls].filter(Boolean).join("\n");
  const isLong = text.length > BEFORE.characters;
  return { role, content: isLong ? `${text.slice(0, BEFORE.characters - 1).toWellFormed()}…` : text };
}

/** The latest messages, and the caller's instructions however early they stood. */
function contextOf(messages: readonly ChatMessage[]): TurnDetail["before"] {
  const question = messages.findLastIndex(({ role }) => role === "user");
  const system = messages.filter(({ role }) => role === "system").map(({ content }) => content);
  const earlier = messages.slice(0, Math.max(question, 0)).filter(({ role }) => role !== "system");
  const instructions: ChatMessage[] = system.length > 0 ? [{ role: "system", content: system.join("\n\n") }] : [];
  return [...instructions, ...earlier.slice(-BEFORE.messages)].map(shown);
}

/** `user` tells the key's own users apart. They share its rate, or a new name for each call would lift that. */
export function holderCaller(publisher: Publisher, key: KeySummary, user = ""): Caller {
  const { db, services } = publisher;
  const { publication } = key;
  const visitor: Visitor = { id: `${key.id}:${user}`, via: "key", label: key.name, account: key.id };
  let visit = "";

  async function* turn(call: Call, signal: AbortSignal): AsyncGenerator<TurnEvent, void> {
    await modelOfKey(services, publication, call.persona);
    async function open() {
      visit = await startVisit(db, publication, visitor, false);
      return { visit, input: call, before: contextOf(call.messages) };
    }
    const watch = watchKey(db, key.id);
    try {
      yield* visitorTurn(publisher, { publication, visitor, open, signal: AbortSignal.any([signal, watch.signal]) });
    } catch (error) {
      watch.signal.throwIfAborted();
      throw await withRetryTime(
        db,
        actorIdOf(publication, { via: "key", id: key.id }),
        signal.aborted ? error : forStranger(error),
      ).catch(forStranger);
    } finally {
      watch.stop();
    }
  }

  /** The author's copy of a reply is the only one, so it goes when the conversation does. */
  async function findReplies(ids: string[]): Promise<Map<string, string>> {
    const visits = ids.map((id) => id.slice(ITEM_PREFIX.length));
    const rows = await db
      .selectFrom("visit_turns")
      .innerJoin("visits", "visits.id", "visit_turns.visit")
      .select(["visit", "reply"])
      .where("visitor", "=", actorIdOf(publication, visitor))
      .where("visit", "in", visits)
      .execute();
    return new Map(rows.map((row) => [ITEM_PREFIX + row.visit, row.reply]));
  }

  return {
    list: () =>
      modelOfKey(services, publication).then(
        (model) => [model],
        (error: unknown) => (error instanceof AppError && error.code === "not_published" ? [] : Promise.reject(error)),
      ),
    find: (name) => modelOfKey(services, publication, name),
    turn,
    items: { newId: () => ITEM_PREFIX + visit, keep: async () => undefined, find: findReplies },
    // Random, and never shown to the key's holder.
    secret: key.id,
    isOwner: false,
  };
}
