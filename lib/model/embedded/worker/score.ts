import type { ControlledEvaluateInputItem, LlamaModel, Token } from "node-llama-cpp";
import { z } from "zod";
import { sum } from "@/lib/prompt/trim";
import type { ScoredPiece } from "../types";
import type { Call } from "./call";
import { tokensBefore } from "./plan";
import { chatRequest, parse, RequestError } from "./request";
import { MAX_STRIDE } from "./task";

// Fetching the whole vocabulary for each token is eight times slower. So the wanted token is lifted into the top
// few by a known bias, and its true odds are its share over that of the others, less the bias.
const BIAS = 20;
const TOP_K = 2000;
/** For a token too unlikely to be seen even so. */
const FLOOR = -35;

const scoreRequest = z.object({
  messages: chatRequest.shape.messages,
  text: z.string().min(1),
  only: z.array(z.int()).min(1).optional(),
});

function logProbability(probabilities: ReadonlyMap<Token, number> | undefined, wanted: Token): number {
  let others = 0;
  for (const [token, share] of probabilities ?? []) if (token !== wanted) others += share;
  const own = probabilities?.get(wanted);
  return own ? Math.max(FLOOR, -Math.log1p((others / own) * Math.exp(BIAS))) : FLOOR;
}

interface Piece {
  text: string;
  start: number;
  end: number;
}

/** A Chinese character can span tokens, so tokens are joined until they decode to whole characters. */
function toPieces(model: LlamaModel, tokens: Token[]): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  for (let end = 1; end <= tokens.length; end++) {
    const text = model.detokenize(tokens.slice(start, end), false, tokens.slice(Math.max(0, start - 4), start));
    if (text.endsWith("\uFFFD") && end < tokens.length) continue;
    pieces.push({ text, start, end });
    start = end;
  }
  return pieces;
}

/** How likely the model finds each piece of `text`, as the reply to `messages`. */
export async function scoreText({ engine, body, requester, signal }: Call): Promise<{ pieces: ScoredPiece[] }> {
  const { library, model, scheduler, contextTokens } = engine;
  const { messages, text, only } = parse(scoreRequest, body);
  const prompt = engine.tokenizePrompt({ messages });
  const whole = model.tokenize(text, false, "trimLeadingSpace");
  if (prompt.length + whole.length >= contextTokens) throw new RequestError(400, "context_length_exceeded", "too long");

  const pieces = toPieces(model, whole);
  const isWanted = pieces.flatMap(({ start, end }, at) => Array<boolean>(end - start).fill(only?.includes(at) ?? true));
  const reply = whole.slice(0, isWanted.lastIndexOf(true) + 1);
  const scored = [...prompt.slice(-1), ...reply.slice(0, -1)].map((token, index): ControlledEvaluateInputItem => {
    if (!isWanted[index]) return token;
    const tokenBias = new library.TokenBias(model.tokenizer).set(reply.slice(index, index + 1), { logit: BIAS });
    return [
      token,
      { generateNext: { probabilities: true, options: { temperature: 1, topK: TOP_K, topP: 1, tokenBias } } },
    ];
  });
  const tokens = [...prompt];
  const scores: number[] = [];
  await scheduler.run({
    tokens,
    maxLength: prompt.length + reply.length,
    personaLength: tokensBefore(engine, { messages }, prompt, requester?.personaEnd),
    owner: requester?.owner,
    signal,
    async step(sequence, unread) {
      const at = scores.length;
      const next = reply.slice(at, at + MAX_STRIDE);
      const results = await sequence.controlledEvaluate([...unread.slice(0, -1), ...scored.slice(at, at + MAX_STRIDE)]);
      const odds = results.slice(unread.length - 1);
      for (const [index, token] of next.entries())
        scores.push(isWanted[at + index] ? logProbability(odds[index]?.next.probabilities, token) : 0);
      tokens.push(...next);
      return scores.length === reply.length;
    },
  });
  return { pieces: pieces.map(({ text, start, end }) => ({ text, logProbability: sum(scores.slice(start, end)) })) };
}
