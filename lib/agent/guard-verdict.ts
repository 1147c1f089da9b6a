import type { Connection } from "@/lib/model/types";
import type { ToolCall } from "@/lib/prompt/messages";
import { callModel } from "./call";
import { type Collected, collect } from "./collect";
import { newContext, type TurnContext } from "./context";
import type { TurnEvent } from "./events";
import type { Breach, GuardCase } from "./guard-types";
import type { GuardChecker, TurnInput } from "./input";
import { prepareRequest } from "./prepare";

export interface GuardedTurn {
  context: TurnContext;
  connection: Connection;
  signal: AbortSignal;
  guards: GuardCase["guards"];
  check: GuardChecker;
}

/** Names, keys and values as their reader would see them, since JSON's escapes would hide a word from a check. */
export function wordsOf(calls: readonly ToolCall[]): string {
  const parts = calls.flatMap(({ function: { name, arguments: json } }) => {
    const words = [name];
    try {
      JSON.parse(json, (key, value) => {
        if (!/^\d*$/.test(key)) words.push(key);
        if (typeof value !== "object") words.push(String(value));
        return value;
      });
      return words;
    } catch {
      return [name, json];
    }
  });
  return parts.join("\n");
}

function exchangeIn({ messages }: TurnInput): Pick<GuardCase, "history" | "question"> {
  const said = messages.flatMap(({ role, content }) =>
    role === "user" || (role === "assistant" && content.trim()) ? [{ role, content }] : [],
  );
  const asked = said.findLastIndex(({ role }) => role === "user");
  return { history: said.slice(0, Math.max(0, asked)), question: said[asked]?.content ?? "" };
}

/** The judge calls on the turn's own connection, so whoever pays for the reply pays for its verdict. */
export async function* verdictOn(
  { context: { services, input }, connection, signal, guards, check }: GuardedTurn,
  said: Pick<GuardCase, "reply" | "isToolCall">,
): AsyncGenerator<TurnEvent, Breach | undefined> {
  // A judge's request quotes the reply, so it too waits for the verdict.
  const told: TurnEvent[] = [];
  async function* judging(asked: TurnInput): AsyncGenerator<TurnEvent, void> {
    const context = newContext(services, { ...asked, actor: input.actor, locale: input.locale }, null);
    const { call, request } = await prepareRequest(context, connection);
    const { reason } = yield* callModel(connection, { call, request: { ...request, member: "guard" } }, signal);
    yield { type: "done", reason };
  }
  const call = (asked: TurnInput): Promise<Collected> =>
    collect(judging(asked), (event) => {
      if (event.type === "request" || event.type === "spent") told.push(event);
    });
  const breach = await check({ guards, ...exchangeIn(input), ...said }, { services, model: input.model, call, signal });
  signal.throwIfAborted();
  yield* told;
  return breach;
}
