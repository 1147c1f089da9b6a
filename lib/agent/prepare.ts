import { AppError } from "@/lib/errors";
import { PICTURES_LEFT_OUT } from "@/lib/model/adjustments";
import { plainMessage, settingsOf } from "@/lib/model/protocols/body";
import type { Connection, ModelCall } from "@/lib/model/types";
import { assemble, type Prompt } from "@/lib/prompt/assemble";
import { fileSections } from "@/lib/prompt/attachments";
import type { ChatMessage, ToolDefinition } from "@/lib/prompt/messages";
import { buildPipeline } from "@/lib/prompt/pipeline";
import { pairToolCalls, splitRounds } from "@/lib/prompt/rounds";
import type { TokenCounter } from "@/lib/prompt/tokens";
import { countMessages, type Limits, sum } from "@/lib/prompt/trim";
import { inLocale } from "@/lib/text/locale";
import { locateProblem } from "@/lib/text/yaml";
import type { Config } from "@/lib/workspace/config";
import { admitAttachments, questionIn, withAdviceOnFiles } from "./attachments";
import { newContext, type TurnContext } from "./context";
import type { RequestEvent } from "./events";
import { type Services, samplingSchema, type TurnInput, thinkingSchema } from "./input";
import { resolvePersona } from "./persona";
import { withPinned } from "./pinned";
import { requesterOf } from "./requester";
import { expandSkills } from "./skills/expand";
import { loadSources } from "./sources";
import { openToolbox, toDefinition } from "./toolbox";

const DEFAULT_REPLY_TOKENS = 1024;

type Model = Omit<Connection, "stream">;

async function exactPrompt(messages: ChatMessage[], counter: TokenCounter): Promise<Prompt> {
  const counts = await countMessages(messages, counter);
  const system = sum(counts.filter((_, index) => messages[index]?.role === "system"));
  const question = messages.at(-1)?.role === "user" ? (counts.at(-1) ?? 0) : 0;
  const tokens = { system, history: sum(counts) - system - question, question, exact: counter.exact };
  return { messages, sections: [], kept: splitRounds(messages).length, dropped: 0, tokens };
}

/** A class runs on the limits that its teacher set. */
const fillsContext = ({ fillContext, actor }: TurnInput): boolean => Boolean(fillContext) && actor.role !== "student";

function limitsFor(input: TurnInput, { history, persona }: Config, { summary, maxTokens }: Model): Limits {
  const replyLimit = input.max_tokens ?? maxTokens ?? DEFAULT_REPLY_TOKENS;
  const usual = {
    maxRounds: history.max_rounds,
    maxMessages: persona.max_history_messages,
    dropRounds: history.drop_rounds,
  };
  return {
    ...(fillsContext(input) ? { maxRounds: Number.POSITIVE_INFINITY } : usual),
    earlierRounds: input.earlierRounds,
    contextTokens: summary.contextTokens,
    // A generous reply limit must not squeeze all history out of a small context.
    replyTokens: Math.min(replyLimit, (summary.contextTokens ?? 0) / 2),
  };
}

function requireForcedTool({ tool_choice }: TurnInput, tools: readonly ToolDefinition[]): void {
  const name = typeof tool_choice === "object" ? tool_choice.function.name : undefined;
  if (name === undefined || tools.some((tool) => tool.function.name === name)) return;
  throw new AppError("bad_request", 400, [
    `The tool "${name}" was forced, but this persona does not have it. Choose another, or none.`,
    `指定了工具“${name}”，但这个人设没有它。请另选一个，或不指定。`,
  ]);
}

/** A model call that has not been made yet, and the event that tells of it. */
export interface Prepared {
  call: ModelCall;
  request: RequestEvent;
}

export async function prepareRequest(context: TurnContext, model: Model): Promise<Prepared> {
  const { input, persona, config } = context;
  const ownTools = await openToolbox(context);
  const tools = input.callerTools?.length ? input.callerTools : ownTools.map(toDefinition);
  requireForcedTool(input, tools);
  const { model: name, contextTokens } = model.summary;
  const sources = await loadSources({ ...context, model: name, contextTokens, tools: ownTools });
  const admitted = admitAttachments(context, await expandSkills(context), model.isBlind);
  const history = pairToolCalls(
    admitted.messages.filter(({ role }) => role !== "system"),
    tools.length > 0,
  );
  const limits = limitsFor(input, config, model);
  const { messages, ...prompt } = input.exact
    ? await exactPrompt(admitted.messages, model.counter)
    : await assemble({ ...buildPipeline(sources), history, tools, limits }, model.counter).catch((error: unknown) =>
        Promise.reject(withAdviceOnFiles(error, input)),
      );
  const files = await fileSections(questionIn(input.messages)?.files ?? [], messages, model.counter);
  const notesAt = prompt.sections.findIndex(({ stability }) => stability === "turn");

  const { response_format, tool_choice, parallel_tool_calls, top_logprobs } = input;
  const personaProblems = persona?.problems.map((problem) => locateProblem(persona.file, problem)) ?? [];
  const settings = { ...samplingSchema.parse(input), ...thinkingSchema.parse(input) };
  const call = model.prepare(messages, {
    ...settings,
    response_format,
    tools,
    tool_choice,
    parallel_tool_calls,
    top_logprobs,
  });
  const request: RequestEvent = {
    type: "request",
    body: call.body,
    messages: messages.map(plainMessage),
    tools,
    settings: settingsOf(call.body),
    adjustments: admitted.lostPictures ? [...call.adjustments, PICTURES_LEFT_OUT] : call.adjustments,
    ...prompt,
    sections: prompt.sections.toSpliced(notesAt < 0 ? prompt.sections.length : notesAt, 0, ...files),
    tokens: messages.some(({ images }) => images?.length) ? { ...prompt.tokens, exact: false } : prompt.tokens,
    model: model.summary,
    thinks: model.thinks,
    isBlind: model.isBlind,
    persona: persona?.stamp ?? null,
    templateSystem: messages[0]?.role === "system" ? undefined : (model.defaultSystem ?? undefined),
    problems: [...new Set([...personaProblems, ...context.problems].map((text) => inLocale(text, input.locale)))],
    maxRounds: config.history.max_rounds,
    fillContext: fillsContext(input) || undefined,
    summarizes: Boolean(config.history.summarize && input.summary && sources.sources.summary),
  };
  return { call: { ...call, requester: requesterOf(input, request) }, request };
}

/** The request that a turn would begin with. It neither calls nor starts a model. */
export async function previewRequest(given: Services, asked: TurnInput): Promise<RequestEvent> {
  const [services, input] = await withPinned(given, asked);
  const context = newContext(services, input, resolvePersona(services, input));
  return (await prepareRequest(context, await services.models.peek(input.model))).request;
}
