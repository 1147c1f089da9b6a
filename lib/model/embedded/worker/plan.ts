import { randomInt } from "node:crypto";
import type { SequenceEvaluateOptions, Token } from "node-llama-cpp";
import type { Owner } from "../prompt-cache";
import type { WireRequester } from "../requester";
import { CALL_OPEN } from "./call-text";
import type { Engine } from "./engine";
import { grammarFor, grammarForCall } from "./grammar";
import type { PromptParts } from "./prompt";
import { type ChatRequest, RequestError, type ToolSpec } from "./request";
import { sharedPrefix } from "./slots";

const DEFAULT_TEMPERATURE = 0.7;
/** The library ends a grammar with these line breaks, and leaves it to its caller to stop there. */
const GRAMMAR_END = "\n\n\n\n";

export interface Plan {
  prompt: Token[];
  personaLength: number;
  owner: Owner | undefined;
  maxTokens: number;
  stops: string[];
  calls: "none" | "free" | "forced";
  seed: number;
  sampling: SequenceEvaluateOptions;
  penalties: { presencePenalty: number; frequencyPenalty: number } | null;
  /** How many tokens to give the odds of at each place, if odds were asked for. */
  topLogprobs: number | null;
}

/** The tools of which one must be called, if any must. */
function forcedTools(tools: ToolSpec[], choice: ChatRequest["tool_choice"]): ToolSpec[] | null {
  if (!choice || choice === "auto" || choice === "none") return null;
  const forced = tools.filter(({ name }) => choice === "required" || name === choice.function.name);
  if (forced.length > 0) return forced;
  throw new RequestError(400, "invalid_request", "tool_choice asks for a tool that is not in tools.");
}

export function partsOf({ messages, tools, tool_choice, reasoning_effort }: ChatRequest): Required<PromptParts> {
  return {
    messages,
    tools: tool_choice === "none" ? [] : (tools ?? []).map((tool) => tool.function),
    thinking: (reasoning_effort ?? "none") !== "none",
  };
}

/** How many of the prompt's tokens stay the same, whatever follows a place in its messages. */
export function tokensBefore(
  engine: Engine,
  parts: PromptParts,
  prompt: Token[],
  end: WireRequester["personaEnd"],
): number {
  const last = end && parts.messages[end.message];
  if (!last) return 0;
  const opening = [...parts.messages.slice(0, end.message), { ...last, content: last.content.slice(0, end.character) }];
  // No question begins with this character, so the two prompts part just where the question would.
  const messages = [...opening, { role: "user", content: "\u0001" } as const];
  return Math.min(prompt.length - 1, sharedPrefix(prompt, engine.tokenizePrompt({ ...parts, messages })));
}

/** Everything that can be refused is refused here, before a stream begins. */
export async function plan(engine: Engine, request: ChatRequest, requester: WireRequester | undefined): Promise<Plan> {
  const parts = partsOf(request);
  const forced = forcedTools(parts.tools, request.tool_choice);
  // A grammar holds from the first token, which leaves no room to think.
  if (forced || (request.response_format?.type ?? "text") !== "text") parts.thinking = false;
  const prompt = [...engine.tokenizePrompt(parts), ...(forced ? engine.callOpening : [])];
  // The library erases old tokens once the last cell is reached.
  const room = engine.contextTokens - prompt.length - 1;
  if (room < 1) {
    const message = `This model's maximum context length is ${engine.contextTokens} tokens. However, your messages resulted in ${prompt.length} tokens.`;
    throw new RequestError(400, "context_length_exceeded", message);
  }
  const maxTokens = Math.min(room, request.max_completion_tokens ?? request.max_tokens ?? room);
  const grammarEvaluationState = await (forced
    ? grammarForCall(engine, forced, maxTokens)
    : grammarFor(engine, request.response_format));
  if (request.logprobs && (request.temperature !== 0 || grammarEvaluationState))
    throw new RequestError(400, "invalid_request", "logprobs needs temperature 0, and no format or forced tool.");
  const refused = request.tool_choice === "none";
  const stops = [request.stop ?? [], grammarEvaluationState ? GRAMMAR_END : [], refused ? CALL_OPEN : []].flat();
  const penalties = {
    presencePenalty: request.presence_penalty ?? 0,
    frequencyPenalty: request.frequency_penalty ?? 0,
  };
  return {
    prompt,
    personaLength: tokensBefore(engine, parts, prompt, requester?.personaEnd),
    owner: requester?.owner,
    maxTokens,
    stops: forced ? [] : stops,
    calls: forced ? "forced" : parts.tools.length > 0 && !grammarEvaluationState ? "free" : "none",
    penalties: penalties.presencePenalty || penalties.frequencyPenalty ? penalties : null,
    topLogprobs: request.logprobs ? (request.top_logprobs ?? 0) : null,
    // The library's default is the clock, which gives requests that start together the same reply.
    seed: request.seed ?? randomInt(2 ** 32),
    sampling: {
      temperature: request.temperature ?? DEFAULT_TEMPERATURE,
      topP: request.top_p ?? undefined,
      topK: request.top_k ?? undefined,
      grammarEvaluationState,
    },
  };
}
