import type { Connection } from "@/lib/model/types";
import { assemble, type Prompt } from "@/lib/prompt/assemble";
import type { ChatMessage } from "@/lib/prompt/messages";
import { buildPipeline } from "@/lib/prompt/pipeline";
import { splitRounds } from "@/lib/prompt/rounds";
import type { TokenCounter } from "@/lib/prompt/tokens";
import { countMessages, type Limits, sum } from "@/lib/prompt/trim";
import { inLocale } from "@/lib/text/locale";
import { locateProblem } from "@/lib/text/yaml";
import { type Config, loadConfig } from "@/lib/workspace/config";
import type { RequestEvent } from "./events";
import { type Services, samplingSchema, type TurnInput } from "./input";
import { resolvePersona, type TurnPersona } from "./persona";
import { loadSources } from "./sources";

const DEFAULT_REPLY_TOKENS = 1024;

type Model = Omit<Connection, "stream">;

async function exactPrompt(messages: ChatMessage[], counter: TokenCounter): Promise<Prompt> {
  const counts = await countMessages(messages, counter);
  const system = sum(counts.filter((_, index) => messages[index]?.role === "system"));
  const question = messages.at(-1)?.role === "user" ? (counts.at(-1) ?? 0) : 0;
  const tokens = { system, history: sum(counts) - system - question, question, exact: counter.exact };
  return { messages, sections: [], kept: splitRounds(messages).length, dropped: 0, tokens };
}

function limitsFor(input: TurnInput, { history, persona }: Config, { summary, maxTokens }: Model): Limits {
  const replyLimit = input.max_tokens ?? maxTokens ?? DEFAULT_REPLY_TOKENS;
  return {
    maxRounds: history.max_rounds,
    maxMessages: persona.max_history_messages,
    dropRounds: history.drop_rounds,
    earlierRounds: input.earlierRounds,
    contextTokens: summary.contextTokens,
    // A generous reply limit must not squeeze all history out of a small context.
    replyTokens: Math.min(replyLimit, (summary.contextTokens ?? 0) / 2),
  };
}

/** Everything about a model call but the call itself. */
export async function prepareRequest(
  services: Services,
  input: TurnInput,
  persona: TurnPersona | null,
  model: Model,
): Promise<RequestEvent> {
  const { config, problems: configProblems } = loadConfig(services.workspace);
  const sources = await loadSources({ services, input, persona, config, model: model.summary.model });
  const history = input.messages.filter((message) => message.role !== "system");
  const limits = limitsFor(input, config, model);
  const { messages, ...prompt } = input.exact
    ? await exactPrompt(input.messages, model.counter)
    : await assemble({ ...buildPipeline(sources), history, limits }, model.counter);

  const personaProblems = persona?.problems.map((problem) => locateProblem(persona.file, problem)) ?? [];
  return {
    type: "request",
    body: model.buildBody(messages, { ...samplingSchema.parse(input), response_format: input.response_format }),
    ...prompt,
    model: model.summary,
    persona: persona?.stamp ?? null,
    templateSystem: messages[0]?.role === "system" ? undefined : (model.defaultSystem ?? undefined),
    problems: [...configProblems, ...personaProblems, ...sources.problems].map((text) => inLocale(text, input.locale)),
    maxRounds: limits.maxRounds,
    summarizes: Boolean(config.history.summarize && input.summary && sources.sources.summary),
  };
}

/** The request that a turn would begin with. It neither calls nor starts a model. */
export async function previewRequest(services: Services, input: TurnInput): Promise<RequestEvent> {
  return prepareRequest(services, input, resolvePersona(services, input), await services.models.peek(input.model));
}
