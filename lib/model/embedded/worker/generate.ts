import { createHash } from "node:crypto";
import type { LlamaContextSequence, Token } from "node-llama-cpp";
import type { TokenOdds } from "../../protocols/logprobs";
import { CallText, type WrittenCall } from "./call-text";
import type { Engine } from "./engine";
import { likeliestNext } from "./odds";
import type { Plan } from "./plan";
import { ReplyText } from "./reply-text";

export interface Generated {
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
  odds(odds: TokenOdds): void;
  /** The place in the queue, and 0 on leaving it. */
  queue?(position: number): void;
  reading?(read: number, total: number): void;
}

/** Each token has a seed of its own, so a reply goes on the same after its sequence has moved to a larger context. */
function seedAt(seed: number, position: number): number {
  // 31 bits, since llama.cpp reads the largest 32-bit seed as "choose one".
  return createHash("sha256").update(`${seed} ${position}`).digest().readUInt32LE() >>> 1;
}

export async function generate(
  { model, scheduler, judging }: Engine,
  { prompt, personaLength, owner, maxTokens, stops, calls, seed, sampling, penalties, topLogprobs }: Plan,
  signal: AbortSignal,
  listener: Listener,
): Promise<Generated> {
  const callText = calls === "none" ? null : new CallText(calls === "forced");
  const onText = (text: string): void => listener.text(callText ? callText.push(text) : text);
  const tokens = [...prompt];
  const reply: Token[] = [];
  const text = new ReplyText<Token>((tokens, previous) => model.detokenize(tokens, false, previous), stops);
  const repeatPenalty = penalties
    ? { ...penalties, penalty: 1, punishTokens: () => reply, maxPunishTokens: maxTokens }
    : undefined;

  async function next(sequence: LlamaContextSequence, unread: Token[]): Promise<Token | undefined> {
    if (topLogprobs !== null) {
      const found = await likeliestNext(model, sequence, unread, topLogprobs);
      if (found) listener.odds(found.odds);
      return found?.token;
    }
    const options = { ...sampling, repeatPenalty, seed: seedAt(seed, reply.length) };
    for await (const token of sequence.evaluate(unread, options)) return token;
    return undefined;
  }

  async function step(sequence: LlamaContextSequence, unread: Token[]): Promise<boolean> {
    const token = await next(sequence, unread);
    if (token === undefined) return true;
    tokens.push(token);
    reply.push(token);
    onText(text.push(token));
    return text.stopped || reply.length === maxTokens;
  }

  // Only the judge asks for odds.
  const runner = topLogprobs !== null && judging ? judging : scheduler;
  const cached = await runner.run({
    tokens,
    maxLength: prompt.length + maxTokens,
    personaLength,
    owner,
    signal,
    step,
    onPosition: listener.queue,
    onReading: listener.reading,
  });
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
      total_tokens: tokens.length,
      prompt_tokens_details: { cached_tokens: cached },
    },
  };
}
