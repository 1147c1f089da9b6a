import { AppError } from "@/lib/errors";
import { estimateTokens } from "@/lib/prompt/tokens";
import { sum } from "@/lib/prompt/trim";
import type { RunPlan, Variant } from "./run-types";
import { checksFor, isJudged } from "./suite-types";

const MAX_CALLS = 20_000;
const TYPICAL_REPLY_TOKENS = 150;
const JUDGE_PROMPT_TOKENS = 150;

/** `pinnedTokens` gives what a variant adds to each request. It is not asked of a run that is too large. */
export async function estimate(
  { suite, samples, variants, drift, sampling }: Omit<RunPlan, "estimate">,
  pinnedTokens: (variant: Variant) => Promise<number>,
): Promise<RunPlan["estimate"]> {
  const reply = Math.min(sampling.max_tokens ?? TYPICAL_REPLY_TOKENS, TYPICAL_REPLY_TOKENS);
  const asked = drift
    ? Array.from({ length: samples }, (_, sample) => ({ question: sample % suite.tests.length, times: drift.rounds }))
    : suite.tests.map((_, question) => ({ question, times: samples }));
  const weighted = (cost: (question: number) => number): number =>
    sum(asked.map(({ question, times }) => times * cost(question)));
  const replies = weighted(() => 1) + (drift ? samples * (drift.rounds - 1) : 0);
  const judged = weighted((question) => checksFor(suite, question).filter(isJudged).length);
  const calls = variants.length * (replies + judged);
  if (calls > MAX_CALLS) {
    throw new AppError("too_large", 413, [
      `That is ${calls} calls, and a run may make ${MAX_CALLS}. Use fewer samples, questions or variants.`,
      `这需要 ${calls} 次调用，而一次运行最多 ${MAX_CALLS} 次。请减少样本、问题或变体。`,
    ]);
  }
  const systems = sum(await Promise.all(variants.map(pinnedTokens)));
  const history = drift ? replies * Math.min(drift.keep, drift.rounds / 2) * reply : 0;
  const perVariant =
    weighted((question) => estimateTokens(suite.tests[question]?.question ?? "")) +
    history +
    judged * (JUDGE_PROMPT_TOKENS + reply);
  return {
    calls,
    promptTokens: Math.round(systems * replies + variants.length * perVariant),
    replyTokens: calls * reply,
  };
}

export function trialsIn({ suite, samples, variants, drift }: RunPlan): number {
  return variants.length * samples * (drift ? 2 * drift.rounds - 1 : suite.tests.length);
}
