import { AppError } from "@/lib/errors";
import { refusalOf } from "@/lib/persona/persona";
import { inLocale } from "@/lib/text/locale";
import { type CallResult, callModel } from "./call";
import { newContext } from "./context";
import type { RunTurn } from "./delegate";
import type { TurnEvent } from "./events";
import type { Breach } from "./guard-types";
import { type GuardedTurn, verdictOn, wordsOf } from "./guard-verdict";
import type { Services, TurnInput } from "./input";
import type { TurnPersona } from "./persona";
import { type Prepared, prepareRequest } from "./prepare";

export type Guarding = Pick<GuardedTurn, "guards" | "check">;

/** Undefined where replies go out unchecked. It throws where they should be checked, and cannot be. */
export function guardingOf(services: Services, input: TurnInput, persona: TurnPersona | null): Guarding | undefined {
  if (!persona || input.unguarded) return undefined;
  // A release is not refused when it is read, and may be older than this key.
  if (persona.unreadable.guards) throw refusalOf(persona, persona.file);
  const { guards } = persona.settings;
  if (guards.length === 0) return undefined;
  if (services.checkGuards) return { guards, check: services.checkGuards };
  throw new AppError("internal", 500, [
    "This persona has guards, and nothing here can check them, so it was not asked. Use it through the server.",
    "这个人设带有守卫，而这里无法执行检查，因此没有向它提问。请通过服务器使用它。",
  ]);
}

/** A sub-agent of the same persona writes a report, and not the reply. Another persona keeps its own guards. */
export function delegating(run: RunTurn, { persona, source, unguarded }: TurnInput): RunTurn {
  return (services, input, signal) => {
    const isSelf = input.persona === persona && input.source === source;
    return run(services, unguarded || isSelf ? { ...input, unguarded: true } : input, signal);
  };
}

/** `guarded` waits for the first event, so that a refusal at the start can still be an HTTP status. */
export async function* announced(events: AsyncIterable<TurnEvent>): AsyncGenerator<TurnEvent, void> {
  let isFirst = true;
  for await (const event of events) {
    if (isFirst) yield { type: "guarded" };
    isFirst = false;
    yield event;
  }
}

/** One call with its words kept back. No text ends a wait that was told of, so `guarded` comes again and does. */
async function* unspoken(
  { connection, signal }: GuardedTurn,
  prepared: Prepared,
): AsyncGenerator<TurnEvent, CallResult> {
  const events: AsyncIterator<TurnEvent, CallResult> = callModel(connection, prepared, signal);
  let isWaiting = false;
  try {
    for (;;) {
      const { done, value } = await events.next();
      if (done) return value;
      const isWords = ["text", "reasoning", "reclassify", "odds"].includes(value.type);
      if (!isWords) yield value;
      else if (isWaiting) yield { type: "guarded" };
      isWaiting = value.type === "status" || (isWaiting && !isWords);
    }
  } finally {
    await events.return?.();
  }
}

/** Calls in a reply that hit its limit may be half written, and are never made. */
const makesCalls = ({ toolCalls, reason }: CallResult): boolean => toolCalls.length > 0 && reason !== "length";

/** Sends the reply if it passes, and else says that it was held. Words beside a caller's tool calls are never sent. */
async function* offer(turn: GuardedTurn, result: CallResult): AsyncGenerator<TurnEvent, Breach | undefined> {
  const isToolCall = makesCalls(result);
  const text = isToolCall ? wordsOf(result.toolCalls) : result.text;
  const breach = yield* verdictOn(turn, { reply: text, isToolCall });
  if (breach) {
    const fault = breach.fault && inLocale(breach.fault, turn.context.input.locale);
    yield { type: "held", rule: breach.guard.rule, text, ...(fault && { fault }) };
    return breach;
  }
  if (result.reasoning) yield { type: "reasoning", text: result.reasoning };
  if (!isToolCall) yield { type: "text", text };
  return undefined;
}

/** Stands in for `callModel`: a failing reply is held, asked for once more, and then replaced. */
export async function* callGuarded(turn: GuardedTurn, prepared: Prepared): AsyncGenerator<TurnEvent, CallResult> {
  const { services, input, persona } = turn.context;
  const areCallersTools = Boolean(input.callerTools?.length);
  const first = yield* unspoken(turn, prepared);
  // On the way to a reply, and none itself. The model keeps what it said, and nobody is sent it.
  if (makesCalls(first) && !areCallersTools) return first;
  const broken = yield* offer(turn, first);
  if (!broken) return first;

  // It has the results of the tools that ran, and can run no more. A caller's tools have not run.
  const withoutCalls = !areCallersTools && prepared.request.tools.length > 0;
  const again: TurnInput = { ...input, brokenRule: broken.guard.rule, ...(withoutCalls && { tool_choice: "none" }) };
  const written = yield* unspoken(turn, await prepareRequest(newContext(services, again, persona), turn.connection));
  const second = areCallersTools ? written : { ...written, toolCalls: [] };
  const breach = yield* offer(turn, second);
  if (!breach) return second;

  // A member's work is handed on as a model's, so no sentence of the author's may stand in for it.
  if (input.workingFor) {
    throw new AppError("withheld", 422, [
      "Both of its replies were held by its persona's guards.",
      "它的两次回复都被其人设的守卫拦下了。",
    ]);
  }
  yield { type: "replaced" };
  yield { type: "text", text: breach.guard.instead };
  return { text: breach.guard.instead, reasoning: "", toolCalls: [], reason: "stop" };
}
