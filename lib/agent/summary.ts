import { AppError, toAppError } from "@/lib/errors";
import type { Connection } from "@/lib/model/types";
import { withoutPictures } from "@/lib/prompt/attachments";
import type { ChatMessage } from "@/lib/prompt/messages";
import { alternate, splitRounds } from "@/lib/prompt/rounds";
import { render } from "@/lib/prompt/template";
import { inLocale } from "@/lib/text/locale";
import { callModel, only } from "./call";
import { newContext, type TurnContext } from "./context";
import type { TurnEvent } from "./events";
import type { TurnInput } from "./input";
import { type Prepared, prepareRequest } from "./prepare";
import { recallWording } from "./wording";

const MAX_FOLDED_TOKENS = 16_000;

type Summary = NonNullable<TurnInput["summary"]>;

/** As many of the rounds as half the context holds, oldest first; the rest wait for the next turn. */
async function transcribe(texts: string[], { counter, summary }: Connection): Promise<string[]> {
  let room = Math.min(MAX_FOLDED_TOKENS, (summary.contextTokens ?? Number.POSITIVE_INFINITY) / 2);
  const taken: string[] = [];
  for (const [index, tokens] of (await counter.count(texts)).entries()) {
    const text = texts[index] ?? "";
    if (tokens > room)
      return taken.length > 0 ? taken : [`${text.slice(0, (text.length * room) / tokens).toWellFormed()}…`];
    taken.push(text);
    room -= tokens;
  }
  return taken;
}

/** A whole file would crowd out what was said about it. */
function withNamesOnly(message: ChatMessage): ChatMessage {
  const names = message.files?.map(({ name }) => `[file: ${name}] `) ?? [];
  return withoutPictures({ ...message, content: names.join("") + message.content });
}

async function* fold(
  { services, input, persona }: TurnContext,
  dropped: number,
  connection: Connection,
  signal: AbortSignal,
): AsyncGenerator<TurnEvent, Summary> {
  const { actor, locale, summary, earlierRounds = 0 } = input;
  const first = Math.max(earlierRounds, summary?.rounds ?? 0);
  const spoken = input.messages.filter(({ role }) => role === "user" || role === "assistant");
  const rounds = splitRounds(alternate(spoken.map(withNamesOnly)));
  const texts = rounds
    .slice(first - earlierRounds, dropped - earlierRounds)
    .map((round) => round.flatMap(({ role, content }) => (content ? `${role}: ${content}` : [])).join("\n"));
  const taken = await transcribe(texts, connection);
  const { template } = recallWording(services, persona?.language ?? "en", "summarize");
  const content = render(template, { summary: summary?.text, messages: taken.join("\n\n") });

  const ask: TurnInput = { actor, locale, exact: true, quick: true, messages: [{ role: "user", content }] };
  const { call, request } = await prepareRequest(newContext(services, ask, null), connection);
  const events = callModel(connection, { call, request: { ...request, member: "summary" } }, signal);
  const { text, reason } = yield* only(events, ({ type }) => type === "request" || type === "spent");
  if (text.trim() && reason === "stop") return { text: text.trim(), rounds: first + taken.length };
  throw new AppError("summary_incomplete", 502, ["The model did not finish one.", "模型没有写完摘要。"]);
}

/** Folds dropped rounds that the summary does not cover into it. If that fails, the old one still holds. */
export async function* refreshSummary(
  context: TurnContext,
  prepared: Prepared,
  connection: Connection,
  signal: AbortSignal,
): AsyncGenerator<TurnEvent, [TurnInput, Prepared]> {
  const { call, request } = prepared;
  const { services, input, persona } = context;
  const covered = Math.max(input.earlierRounds ?? 0, input.summary?.rounds ?? 0);
  if (!request.summarizes || request.dropped <= covered) return [input, prepared];
  yield { type: "status", phase: "summary" };
  try {
    const summary = yield* fold(context, request.dropped, connection, signal);
    const next = await prepareRequest(newContext(services, { ...input, summary }, persona), connection);
    yield { type: "summary", ...summary };
    return [{ ...input, summary }, next];
  } catch (error) {
    signal.throwIfAborted();
    const [english, chinese] = toAppError(error).text;
    const problem = [
      `The summary was not updated, and will be tried again with the next message. ${english}`,
      `摘要没有更新，下一条消息时会再试。${chinese}`,
    ] as const;
    return [input, { call, request: { ...request, problems: [...request.problems, inLocale(problem, input.locale)] } }];
  }
}
