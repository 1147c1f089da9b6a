import { randomInt } from "node:crypto";
import type { LlamaContextSequence, SequenceEvaluateOptions, Token } from "node-llama-cpp";
import { CALL_OPEN, CallText, type WrittenCall } from "./call-text";
import type { Engine } from "./engine";
import { grammarFor, grammarForCall } from "./grammar";
import { ReplyText } from "./reply-text";
import { type ChatRequest, RequestError, type ToolSpec } from "./request";

const DEFAULT_TEMPERATURE = 0.7;
/** llama.cpp reads the largest 32-bit seed as "choose one". */
const SEEDS = 2 ** 32 - 1;
/** A long prompt is read in steps, so that a disconnect can stop it. */
const READ_STEP = 128;
/** The library ends a grammar with these line breaks, and leaves it to its caller to stop there. */
const GRAMMAR_END = "\n\n\n\n";

export interface Plan {
  prompt: Token[];
  maxTokens: number;
  stops: string[];
  calls: "none" | "free" | "forced";
  sampling: SequenceEvaluateOptions;
  penalties: { presencePenalty: number; frequencyPenalty: number } | null;
}

export interface Outcome {
  reason: "stop" | "length" | "tool_calls";
  calls: WrittenCall[];
  usage: {
    prompt_tokens: number;
    completion_tokens: number;
    total_tokens: number;
    prompt_tokens_details: { cached_tokens: number };
  };
}

export interface Listener {
  text(text: string): void;
  /** The place in the queue, and 0 on leaving it. */
  queue?(position: number): void;
}

/** The tools of which one must be called, if any must. */
function forcedTools(tools: ToolSpec[], choice: ChatRequest["tool_choice"]): ToolSpec[] | null {
  if (!choice || choice === "auto" || choice === "none") return null;
  const forced = tools.filter(({ name }) => choice === "required" || name === choice.function.name);
  if (forced.length > 0) return forced;
  throw new RequestError(400, "invalid_request", "tool_choice asks for a tool that is not in tools.");
}

/** Everything that can be refused is refused here, before a stream begins. */
export async function plan(engine: Engine, request: ChatRequest): Promise<Plan> {
  const refused = request.tool_choice === "none";
  const tools = refused ? [] : (request.tools ?? []).map((tool) => tool.function);
  const forced = forcedTools(tools, request.tool_choice);
  const prompt = [...engine.tokenizePrompt(request.messages, tools), ...(forced ? engine.callOpening : [])];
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
  const stops = [request.stop ?? [], grammarEvaluationState ? GRAMMAR_END : [], refused ? CALL_OPEN : []].flat();
  const penalties = {
    presencePenalty: request.presence_penalty ?? 0,
    frequencyPenalty: request.frequency_penalty ?? 0,
  };
  return {
    prompt,
    maxTokens,
    stops: forced ? [] : stops,
    calls: forced ? "forced" : tools.length > 0 && !grammarEvaluationState ? "free" : "none",
    penalties: penalties.presencePenalty || penalties.frequencyPenalty ? penalties : null,
    sampling: {
      temperature: request.temperature ?? DEFAULT_TEMPERATURE,
      topP: request.top_p ?? undefined,
      // The library's default is the clock, which gives requests that start together the same reply.
      seed: (((request.seed ?? randomInt(SEEDS)) % SEEDS) + SEEDS) % SEEDS,
      grammarEvaluationState,
    },
  };
}

/** Leaves at least the last token unread, since sampling starts from it. Returns how many tokens were reused. */
export async function readPrompt(
  sequence: LlamaContextSequence,
  prompt: Token[],
  signal: AbortSignal,
): Promise<number> {
  await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
  const cached = sequence.nextTokenIndex;
  for (let at = cached; prompt.length - at > READ_STEP; at += READ_STEP) {
    await sequence.evaluateWithoutGeneratingNewTokens(prompt.slice(at, at + READ_STEP));
    signal.throwIfAborted();
  }
  return cached;
}

export async function generate(
  { model, sequences }: Engine,
  { prompt, maxTokens, stops, calls, sampling, penalties }: Plan,
  signal: AbortSignal,
  listener: Listener,
): Promise<Outcome> {
  const sequence = await sequences.acquire(prompt, signal, listener.queue);
  const callText = calls === "none" ? null : new CallText(calls === "forced");
  const onText = (text: string): void => listener.text(callText ? callText.push(text) : text);
  try {
    const cached = await readPrompt(sequence, prompt, signal);
    const reply: Token[] = [];
    const text = new ReplyText<Token>((tokens, previous) => model.detokenize(tokens, false, previous), stops);
    const repeatPenalty = penalties
      ? { ...penalties, penalty: 1, punishTokens: () => reply, maxPunishTokens: maxTokens }
      : undefined;
    for await (const token of sequence.evaluate(prompt.slice(sequence.nextTokenIndex), {
      ...sampling,
      repeatPenalty,
    })) {
      signal.throwIfAborted();
      reply.push(token);
      onText(text.push(token));
      if (text.stopped || reply.length === maxTokens) break;
    }
    onText(text.rest());
    const cut = !text.stopped && reply.length === maxTokens;
    if (callText) listener.text(callText.end());
    // A reply that hit its limit may end in half a call.
    const written = cut ? [] : (callText?.calls ?? []);
    return {
      reason: cut ? "length" : written.length > 0 ? "tool_calls" : "stop",
      calls: written,
      usage: {
        prompt_tokens: prompt.length,
        completion_tokens: reply.length,
        total_tokens: prompt.length + reply.length,
        prompt_tokens_details: { cached_tokens: cached },
      },
    };
  } finally {
    sequences.release(sequence);
  }
}
