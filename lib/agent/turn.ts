import { AppError } from "@/lib/errors";
import type { Connection } from "@/lib/model/types";
import { hasAttachments } from "@/lib/prompt/attachments";
import type { ChatMessage, ToolCall } from "@/lib/prompt/messages";
import { type PausedTurn, pauseTurn } from "./approvals";
import { requireSight } from "./attachments";
import { callModel } from "./call";
import { newContext } from "./context";
import { emitting } from "./emitting";
import { addUsage, type DoneReason, type TurnEvent, type TurnUsage } from "./events";
import { requireSameAddress } from "./frozen";
import { announced, callGuarded, delegating, type Guarding, guardingOf } from "./guarding";
import type { Services, TurnInput } from "./input";
import { resolvePersona, type TurnPersona } from "./persona";
import { withPinned } from "./pinned";
import { prepareRequest } from "./prepare";
import { overwrittenBy, runCalls } from "./run-calls";
import { refreshSummary } from "./summary";
import { runMentionedTeam } from "./teams/mention";
import { openToolbox } from "./toolbox";

interface Turn {
  services: Services;
  persona: TurnPersona | null;
  connection: Connection;
  signal: AbortSignal;
  guarding?: Guarding;
}

/** Where a turn stands: the calls that are still to run, and how often the model has been called. */
type Progress = Omit<PausedTurn, "version"> & { approved?: boolean };

function requireQuestion({ messages, exact, callerTools }: TurnInput): void {
  const last = messages.findLast((message) => message.role !== "system");
  const isQuestion = last?.role === "user" && (last.content.trim() || hasAttachments(last));
  if (exact || isQuestion || (last?.role === "tool" && callerTools?.length)) return;
  throw new AppError("no_question", 400, [
    "The last message must be from the user, and not blank.",
    "最后一条消息必须来自用户，且不能为空。",
  ]);
}

const withMessages = (input: TurnInput, more: ChatMessage[]): TurnInput => ({
  ...input,
  messages: [...input.messages, ...more],
});

interface ToolsUsed {
  results: ChatMessage[];
  /** By the first call that has no result, and so waits for approval. */
  overwrites?: string;
}

/** Permissions are read again here, when the calls run, and not taken from what the model was shown. */
async function* useTools(turn: Turn, { input, calls, approved }: Progress): AsyncGenerator<TurnEvent, ToolsUsed> {
  const { services, persona, connection, signal } = turn;
  const context = newContext(services, input, persona);
  const tools = await openToolbox(context);
  const { contextTokens } = connection.summary;
  const results = yield* emitting<TurnEvent, ChatMessage[]>((emit) =>
    runCalls({ context, signal, emit, runTurn: delegating(runTurn, input), tools, calls, approved, contextTokens }),
  );
  const waiting = calls[results.length];
  return { results, overwrites: waiting && overwrittenBy(waiting, { tools, context }) };
}

async function* loop(turn: Turn, start: Progress): AsyncGenerator<TurnEvent, DoneReason> {
  const { services, persona, connection, signal, guarding } = turn;
  let { input, calls, modelCalls, approved } = start;
  if (modelCalls === 0) {
    const { contextTokens } = connection.summary;
    const teamOutputs = yield* runMentionedTeam({
      context: newContext(services, input, persona),
      signal,
      runTurn: delegating(runTurn, input),
      contextTokens,
    });
    input = { ...input, teamOutputs };
  }
  for (;;) {
    if (calls.length > 0) {
      const { results, overwrites } = yield* useTools(turn, { input, calls, modelCalls, approved });
      input = withMessages(input, results);
      const waiting: ToolCall[] = calls.slice(results.length);
      if (waiting[0]) {
        const approval = await pauseTurn(services.db, { version: 1, input, calls: waiting, modelCalls });
        yield { type: "approval", approval, id: waiting[0].id, overwrites };
        return "approval";
      }
    }

    const context = newContext(services, input, persona);
    let prepared = await prepareRequest(context, connection);
    if (modelCalls === 0) [input, prepared] = yield* refreshSummary(context, prepared, connection, signal);
    const { text, reasoning, toolCalls, reason } = yield* guarding
      ? callGuarded({ ...guarding, context: { ...context, input }, connection, signal }, prepared)
      : callModel(connection, prepared, signal);
    modelCalls++;
    // Calls in a reply that hit its limit may be half written.
    if (toolCalls.length === 0 || reason === "length") return reason === "tool_calls" ? "stop" : reason;

    for (const call of toolCalls) yield { type: "tool_call", call };
    if (input.callerTools?.length) return "tool_calls";
    if (modelCalls >= context.config.model.max_iterations) return "max_iterations";
    // A forced tool holds for the first call only, or the model could never answer.
    input = withMessages({ ...input, tool_choice: undefined }, [
      { role: "assistant", content: text, reasoning, tool_calls: toolCalls },
    ]);
    [calls, approved] = [toolCalls, undefined];
  }
}

async function* answer(
  { signal: stop, ...turn }: Omit<Turn, "connection">,
  start: Progress,
): AsyncGenerator<TurnEvent, void> {
  const { services } = turn;
  const connection = yield* services.models.connect(start.input.model, stop);
  requireSameAddress(services.frozen, connection.summary);
  requireSight(start.input, connection);
  const left = new AbortController();
  const events = loop({ ...turn, connection, signal: AbortSignal.any([stop, left.signal]) }, start);
  let total: TurnUsage | undefined;
  try {
    for (;;) {
      const { done, value } = await events.next();
      if (done) {
        if (total) yield { type: "usage", ...total };
        yield { type: "done", reason: value };
        return;
      }
      if (value.type === "spent") total = addUsage(total, value);
      yield value;
    }
  } finally {
    // However the turn ends, nothing that it started runs on.
    left.abort();
    await events.return("stop");
  }
}

async function* converse(given: Services, asked: Progress, signal: AbortSignal): AsyncGenerator<TurnEvent, void> {
  const [services, input] = await withPinned(given, asked.input);
  const persona = resolvePersona(services, input);
  const guarding = guardingOf(services, input, persona);
  const events = answer({ services, persona, signal, guarding }, { ...asked, input });
  yield* guarding ? announced(events) : events;
}

/** The one path to a model: assemble, trim, call, use tools. It ends with `usage` and `done`, or throws. */
export async function* runTurn(
  services: Services,
  input: TurnInput,
  signal: AbortSignal,
): AsyncGenerator<TurnEvent, void> {
  requireQuestion(input);
  yield* converse(services, { input, calls: [], modelCalls: 0 }, signal);
}

export function resumeTurn(
  services: Services,
  paused: PausedTurn,
  approved: boolean,
  signal: AbortSignal,
): AsyncGenerator<TurnEvent, void> {
  return converse(services, { ...paused, approved }, signal);
}
