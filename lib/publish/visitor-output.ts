import type { TurnEvent } from "@/lib/agent/events";
import { AppError, oneOf, toAppError } from "@/lib/errors";
import { noteFault } from "./publications";
import type { Publisher } from "./publisher";
import type { VisitorInput } from "./visitor-input";

/** Worded for a stranger by this folder, or about their own request. Any other may hold something of the owner's. */
const isForVisitors = oneOf("budget_spent", "no_question", "not_published", "too_busy", "too_fast");

const NO_ROOM = [
  "The day's budget had no room for the prompt and a whole reply. Raise it under Limits, or lower the length limit.",
  "当天的额度容不下提示词加一条完整的回复。请在“限额”里提高额度，或调低长度上限。",
] as const;

const isRefusal = oneOf("provider_refused", "tools_unsupported");

export async function toldAs(
  { db }: Publisher,
  publication: string,
  asked: VisitorInput,
  thrown: unknown,
): Promise<AppError> {
  const error = toAppError(thrown);
  if (error.code === "budget_spent") await noteFault(db, publication, NO_ROOM).catch(() => undefined);
  if (isForVisitors(error)) return error;
  if (error.code === "context_overflow") {
    return new AppError(error.code, 400, [
      "That is too long for this assistant. Shorten it, or start a new conversation.",
      "内容太长了。请缩短，或开始新对话。",
    ]);
  }
  if (error.code === "internal") console.error(thrown);
  await noteFault(db, publication, error.text).catch(() => undefined);
  // A client retries a 502, and this would fail each time.
  if (isRefusal(error) && (asked.response_format || asked.callerTools?.length)) {
    return new AppError("bad_request", 400, [
      "The model refused this request. Check its tools and its response format, or leave them out.",
      "模型拒绝了这个请求。请检查其中的工具和回复格式，或把它们去掉。",
    ]);
  }
  return new AppError("persona_unavailable", 502, [
    "The assistant could not answer just now. Try again in a moment.",
    "助手暂时无法回答。请稍后再试。",
  ]);
}

/** Reasoning is left out too, since a model thinks aloud about its prompt. */
export function mayBeSent(event: TurnEvent, { callerTools }: VisitorInput): boolean {
  if (event.type === "status") return event.phase === "queue";
  if (event.type === "tool_call") return Boolean(callerTools?.length);
  return ["text", "reclassify", "guarded", "replaced", "usage", "done"].includes(event.type);
}

/** Once a model has turned out to think before a closing mark, its words wait for that mark, or for the call's end. */
export async function* withoutThinking(
  events: AsyncIterable<TurnEvent>,
  known: Set<string>,
): AsyncGenerator<TurnEvent, void> {
  let model = "";
  let waiting: string | undefined;
  for await (const event of events) {
    if (event.type === "request") model = event.model.model;
    if (event.type === "reclassify") known.add(model);
    if (waiting !== undefined && event.type === "text") {
      waiting += event.text;
    } else if (waiting !== undefined && event.type === "reclassify") {
      waiting = undefined;
    } else {
      if (waiting && event.type !== "status" && event.type !== "reasoning") {
        yield { type: "text", text: waiting };
        waiting = "";
      }
      if (event.type === "request") waiting = known.has(model) ? "" : undefined;
      yield event;
    }
  }
}
