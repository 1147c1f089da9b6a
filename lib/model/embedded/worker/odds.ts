import type { LlamaContextSequence, LlamaModel, Token } from "node-llama-cpp";
import type { TokenOdds } from "../../protocols/logprobs";

/** Fetching the whole vocabulary is slow, and next to nothing of the odds lies beyond these. */
const TOP_K = 200;

/** Reads `unread`, and gives the likeliest next token with the odds of the first `count`. Nothing at the reply's end. */
export async function likeliestNext(
  model: LlamaModel,
  sequence: LlamaContextSequence,
  unread: Token[],
  count: number,
): Promise<{ token: Token; odds: TokenOdds } | undefined> {
  const generateNext = { probabilities: true, options: { temperature: 1, topK: TOP_K, topP: 1 } };
  const results = await sequence.controlledEvaluate(
    unread.map((token, at) => (at === unread.length - 1 ? [token, { generateNext }] : token)),
  );
  const ranked = [...(results[unread.length - 1]?.next.probabilities ?? [])].filter(([, share]) => share > 0);
  const [best] = ranked.sort((a, b) => b[1] - a[1]);
  if (!best || model.isEogToken(best[0])) return undefined;
  const toWire = ([token, share]: [Token, number]) => ({
    token: model.detokenize([token], true),
    logprob: Math.log(share),
  });
  return { token: best[0], odds: { ...toWire(best), top_logprobs: ranked.slice(0, count).map(toWire) } };
}
