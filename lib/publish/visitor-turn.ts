import type { TurnEvent } from "@/lib/agent/events";
import type { Services, TurnInput } from "@/lib/agent/input";
import { asReleased, readRelease } from "@/lib/agent/release";
import { runTurn } from "@/lib/agent/turn";
import { onTerms } from "@/lib/classroom/metering";
import { AppError, oneOf, toAppError } from "@/lib/errors";
import { hasAttachments } from "@/lib/prompt/attachments";
import { countMessage, spentUp } from "./budget";
import { visitorFolder } from "./erasing";
import { type LivePublication, livePublication, noteFault, notPublished } from "./publications";
import type { Publisher } from "./publisher";
import type { StoredTurn, TurnDetail, Visitor } from "./types";
import { actorIdOf, addTurn, dropIfEmpty } from "./visits";

/** All that a visitor may set. The persona, the model and the parts of the prompt are not among it. */
const OWN_FIELDS = [
  ...["messages", "locale", "channel", "chatId", "timeZone", "callerTools", "tool_choice", "parallel_tool_calls"],
  ...["response_format", "temperature", "top_p", "seed", "stop", "max_tokens", "presence_penalty", "frequency_penalty"],
] as const;

export type VisitorInput = Pick<TurnInput, (typeof OWN_FIELDS)[number]>;

export interface VisitorCall {
  publication: string;
  visitor: Visitor;
  /** Gives the conversation's id and the request. It is called once the visitor has been let in. */
  open(): Promise<{ visit: string; input: VisitorInput; before?: TurnDetail["before"] }>;
  signal: AbortSignal;
}

/** Worded for a stranger by this folder, or about their own request. Any other may hold something of the owner's. */
const isForVisitors = oneOf("budget_spent", "no_question", "not_published", "too_busy", "too_fast");

const isRefusal = oneOf("provider_refused", "tools_unsupported");

async function toldAs({ db }: Publisher, publication: string, asked: VisitorInput, thrown: unknown): Promise<AppError> {
  const error = toAppError(thrown);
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
function mayBeSent(event: TurnEvent, { callerTools }: VisitorInput): boolean {
  if (event.type === "status") return event.phase === "queue";
  if (event.type === "tool_call") return Boolean(callerTools?.length);
  return ["text", "reclassify", "guarded", "replaced", "usage", "done"].includes(event.type);
}

async function turnFor(
  publisher: Publisher,
  { id, release: number, settings: { limits } }: LivePublication,
  { actorId, account }: { actorId: string; account: string },
  asked: VisitorInput,
): Promise<[Services, TurnInput]> {
  const { db, dataDir, models } = publisher.services;
  const release = await readRelease(db, id, number);
  if (!release) throw notPublished();
  const metered = onTerms(models, {
    model: release.model,
    replyTokens: limits.replyTokens,
    keepsFormat: true,
    admit: async () => undefined,
    serve: (signal, work) => publisher.queueOf(id).serve(account, limits.atOnce, signal, work),
    reserve: (tokens, ofHistory) => publisher.reservationsOf(id).take(db, id, tokens, ofHistory),
    // The whole turn's errors are reworded, once the author has been told the real one.
    reword: (error) => error,
  });
  const own = { models: metered, dataDir: visitorFolder(dataDir, actorId), messenger: undefined, env: undefined };
  const allowed = Object.fromEntries(OWN_FIELDS.map((field) => [field, asked[field]])) as VisitorInput;
  return asReleased(
    { ...publisher.services, ...own },
    { ...allowed, actor: { role: "visitor", id: actorId } },
    release,
  );
}

function requireOwnRequest({ messages, tool_choice, callerTools }: VisitorInput): void {
  if (messages.some(hasAttachments)) {
    throw new AppError("attachments_off", 400, [
      "This assistant reads text only. Leave out pictures and files.",
      "这个助手只能读文字。请去掉图片和文件。",
    ]);
  }
  if (typeof tool_choice === "object" && !callerTools?.some((tool) => tool.function.name === tool_choice.function.name))
    throw new AppError("bad_request", 400, [
      "tool_choice names a tool that is not in tools.",
      "tool_choice 指定的工具不在 tools 里。",
    ]);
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
  const question = input.messages.findLast(({ role }) => role === "user")?.content ?? "";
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
  async function keep(): Promise<void> {
    if (isKept) return;
    isKept = true;
    const hasHappened = reply !== "" || detail.held.length > 0 || !["stopped", "error"].includes(detail.outcome);
    if (hasHappened) turn = await addTurn(db, visit, { question, reply, ...detail });
    else await dropIfEmpty(db, visit);
  }

  let place: ReturnType<Publisher["enter"]> | undefined;
  try {
    requireOwnRequest(input);
    place = publisher.enter(id);
    try {
      const stop = AbortSignal.any([signal, place.signal]);
      for await (const event of runTurn(
        ...(await turnFor(publisher, publication, { actorId, account }, input)),
        stop,
      )) {
        if (event.type === "request") detail.model ||= event.model.model;
        if (event.type === "text") reply += event.text;
        if (event.type === "reclassify") reply = "";
        if (event.type === "held") detail.held.push({ rule: event.rule, text: event.text });
        if (event.type === "replaced") detail.isReplaced = true;
        if (event.type === "done") {
          detail.outcome = event.reason;
          await keep();
          if (publication.fault) await noteFault(db, id, null);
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
