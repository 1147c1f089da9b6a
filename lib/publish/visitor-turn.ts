import type { TurnEvent } from "@/lib/agent/events";
import { runTurn } from "@/lib/agent/turn";
import { countMessage, spentUp } from "./budget";
import { eraseOrphans } from "./erasing";
import { livePublication, noteFault } from "./publications";
import type { Publisher } from "./publisher";
import type { StoredTurn, TurnDetail, Visitor } from "./types";
import { requireOwnRequest, turnFor, type VisitorInput } from "./visitor-input";
import { mayBeSent, toldAs, withoutThinking } from "./visitor-output";
import { actorIdOf, addTurn, dropIfEmpty } from "./visits";

/** Only a key's holder can send more. */
const KEPT_QUESTION = 20_000;

export interface VisitorCall {
  publication: string;
  visitor: Visitor;
  /** Gives the conversation's id and the request. It is called once the visitor has been let in. */
  open(): Promise<{ visit: string; input: VisitorInput; before?: TurnDetail["before"] }>;
  signal: AbortSignal;
}

/**
 * The one way from a stranger to a published persona. It meters the turn, stores it for the author, and yields only
 * what a stranger may be sent. It gives the stored turn, unless its conversation was deleted meanwhile.
 */
export async function* visitorTurn(
  publisher: Publisher,
  { publication: id, visitor, open, signal }: VisitorCall,
): AsyncGenerator<TurnEvent, StoredTurn | undefined> {
  const { db } = publisher;
  const publication = await livePublication(db, id);
  const { limits } = publication.settings;
  const [actorId, account] = [actorIdOf(id, visitor), actorIdOf(id, { ...visitor, id: visitor.account ?? visitor.id })];
  if (publication.spentToday >= limits.dailyTokens) throw spentUp();
  await countMessage(db, account, limits.callsPerMinute);
  const { visit, input, before } = await open();
  const asked = input.messages.findLast(({ role }) => role === "user")?.content ?? "";
  const question = asked.length > KEPT_QUESTION ? `${asked.slice(0, KEPT_QUESTION - 1)}…` : asked;
  const detail: TurnDetail = {
    release: publication.release,
    model: "",
    outcome: "stopped",
    isReplaced: false,
    held: [],
    before,
  };
  let reply = "";
  let turn: StoredTurn | undefined;
  let isKept = false;
  let hasUsedTools = false;
  async function keep(): Promise<void> {
    if (isKept) return;
    isKept = true;
    const hasHappened = reply !== "" || detail.held.length > 0 || !["stopped", "error"].includes(detail.outcome);
    if (hasHappened) turn = await addTurn(db, visit, { question, reply, ...detail });
    else await dropIfEmpty(db, visit);
    if (!turn && hasUsedTools) await eraseOrphans(publisher);
  }

  let place: ReturnType<Publisher["enter"]> | undefined;
  try {
    requireOwnRequest(input);
    place = publisher.enter(id);
    try {
      const stop = AbortSignal.any([signal, place.signal]);
      const events = runTurn(...(await turnFor(publisher, publication, { actorId, account }, input)), stop);
      for await (const event of withoutThinking(events, publisher.unmarkedThinkers)) {
        if (event.type === "tool_call") hasUsedTools = true;
        if (event.type === "request") detail.model ||= event.model.model;
        if (event.type === "text") reply += event.text;
        if (event.type === "reclassify") reply = "";
        if (event.type === "held") detail.held.push({ rule: event.rule, text: event.text, fault: event.fault });
        if (event.type === "replaced") detail.isReplaced = true;
        if (event.type === "done") {
          detail.outcome = event.reason;
          await keep();
          const fault = detail.held.findLast((held) => held.fault)?.fault;
          if (fault || publication.fault) await noteFault(db, id, fault ? [fault, fault] : null);
        }
        if (mayBeSent(event, input)) yield event;
      }
    } catch (error) {
      if (signal.aborted) throw error;
      detail.outcome = "error";
      throw await toldAs(publisher, id, input, place.signal.aborted ? place.signal.reason : error);
    }
  } finally {
    place?.leave();
    await keep();
  }
  return turn;
}
