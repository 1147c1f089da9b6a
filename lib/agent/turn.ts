import { AppError, toAppError } from "@/lib/http/errors";
import type { Connection } from "@/lib/model/types";
import { inLocale } from "@/lib/text/locale";
import { callModel } from "./call";
import { addUsage, type DoneReason, type RequestEvent, type TurnEvent, type TurnUsage } from "./events";
import type { Services, TurnInput } from "./input";
import { resolvePersona, type TurnPersona } from "./persona";
import { prepareRequest } from "./prepare";
import { foldIntoSummary } from "./summary";

function requireQuestion({ messages, exact }: TurnInput): void {
  const last = messages.findLast((message) => message.role !== "system");
  if (exact || (last?.role === "user" && last.content.trim())) return;
  throw new AppError("no_question", 400, [
    "The last message must be from the user, and not blank.",
    "最后一条消息必须来自用户，且不能为空。",
  ]);
}

/** Brings the summary up to date first, where rounds have been dropped that it does not cover. */
async function* firstRequest(
  services: Services,
  input: TurnInput,
  persona: TurnPersona | null,
  connection: Connection,
  signal: AbortSignal,
): AsyncGenerator<TurnEvent, RequestEvent> {
  const request = await prepareRequest(services, input, persona, connection);
  const { dropped, summarizes } = request;
  if (!persona || !summarizes || dropped <= Math.max(input.earlierRounds ?? 0, input.summary?.rounds ?? 0))
    return request;
  yield { type: "status", phase: "summary" };
  try {
    const summary = yield* foldIntoSummary(
      { services, input, connection, language: persona.language, dropped },
      signal,
    );
    const next = await prepareRequest(services, { ...input, summary }, persona, connection);
    yield { type: "summary", ...summary };
    return next;
  } catch (error) {
    signal.throwIfAborted();
    const [english, chinese] = toAppError(error).text;
    const problem = [
      `The summary was not updated, and will be tried again with the next message. ${english}`,
      `摘要没有更新，下一条消息时会再试。${chinese}`,
    ] as const;
    return { ...request, problems: [...request.problems, inLocale(problem, input.locale)] };
  }
}

async function* converse(services: Services, input: TurnInput, signal: AbortSignal): AsyncGenerator<TurnEvent, void> {
  requireQuestion(input);
  const persona = resolvePersona(services, input);
  const connection = yield* services.models.connect(input.model, signal);
  const request = yield* firstRequest(services, input, persona, connection, signal);
  yield request;
  const reason: DoneReason = (yield* callModel(connection, request, signal)).reason;
  yield { type: "done", reason };
}

/** The one path to a model: assemble, trim, call. It ends with `usage` and `done`, or throws. */
export async function* runTurn(
  services: Services,
  input: TurnInput,
  signal: AbortSignal,
): AsyncGenerator<TurnEvent, void> {
  let total: TurnUsage | undefined;
  for await (const event of converse(services, input, signal)) {
    if (event.type === "spent") total = addUsage(total, event);
    if (event.type === "done" && total) yield { type: "usage", ...total };
    yield event;
  }
}
