import { AppError } from "@/lib/http/errors";
import type { Connection } from "@/lib/model/types";
import { alternate, splitRounds } from "@/lib/prompt/rounds";
import { render } from "@/lib/prompt/template";
import type { Locale } from "@/lib/text/locale";
import { callModel, only } from "./call";
import type { TurnEvent } from "./events";
import type { Services, TurnInput } from "./input";
import { prepareRequest } from "./prepare";
import { readWording } from "./wording";

const MAX_FOLDED_TOKENS = 16_000;

type Summary = NonNullable<TurnInput["summary"]>;

interface Folding {
  services: Services;
  input: TurnInput;
  connection: Connection;
  language: Locale;
  /** How many rounds the request leaves out. */
  dropped: number;
}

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

/** Folds the dropped rounds that the summary does not cover yet into it. On a throw, the old one still holds. */
export async function* foldIntoSummary(folding: Folding, signal: AbortSignal): AsyncGenerator<TurnEvent, Summary> {
  const { services, input, connection, language, dropped } = folding;
  const { actor, locale, summary, earlierRounds = 0 } = input;
  const first = Math.max(earlierRounds, summary?.rounds ?? 0);
  const rounds = splitRounds(alternate(input.messages.filter(({ role }) => role === "user" || role === "assistant")));
  const texts = rounds
    .slice(first - earlierRounds, dropped - earlierRounds)
    .map((round) => round.flatMap(({ role, content }) => (content ? `${role}: ${content}` : [])).join("\n"));
  const taken = await transcribe(texts, connection);
  const { template } = readWording(services.workspace, language, "summarize");
  const content = render(template, { summary: summary?.text, messages: taken.join("\n\n") });

  const ask: TurnInput = { actor, locale, exact: true, messages: [{ role: "user", content }] };
  const request = await prepareRequest(services, ask, null, connection);
  const { text, reason } = yield* only(callModel(connection, request, signal), ({ type }) => type === "spent");
  if (text.trim() && reason === "stop") return { text: text.trim(), rounds: first + taken.length };
  throw new AppError("summary_incomplete", 502, ["The model did not finish one.", "模型没有写完摘要。"]);
}
