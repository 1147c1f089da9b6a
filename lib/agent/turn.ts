import { AppError } from "@/lib/http/errors";
import type { TurnEvent } from "./events";
import type { Services, TurnInput } from "./input";
import { prepareRequest, resolvePersona } from "./prepare";

function requireQuestion({ messages, exact }: TurnInput): void {
  const last = messages.findLast((message) => message.role !== "system");
  if (exact || (last?.role === "user" && last.content.trim())) return;
  throw new AppError("no_question", 400, [
    "The last message must be from the user, and not blank.",
    "最后一条消息必须来自用户，且不能为空。",
  ]);
}

/** The one path to a model: assemble, trim, call. It ends with `done`, or throws. */
export async function* runTurn(
  services: Services,
  input: TurnInput,
  signal: AbortSignal,
): AsyncGenerator<TurnEvent, void> {
  requireQuestion(input);
  const persona = resolvePersona(services, input);
  const connection = yield* services.models.connect(input.model, signal);
  const request = await prepareRequest(services, input, persona, connection);
  yield request;

  let written = "";
  for await (const event of connection.stream(request.body, signal)) {
    if (event.type !== "finish") {
      if ("text" in event) written += event.text;
      yield event;
      continue;
    }
    if (event.usage) yield { type: "usage", ...event.usage, estimated: false };
    else {
      const { system, history, question } = request.tokens;
      const [completion = 0] = await connection.counter.count([written]);
      yield { type: "usage", prompt: system + history + question, completion, cached: null, estimated: true };
    }
    yield { type: "done", reason: event.reason };
  }
}
