import { AppError } from "@/lib/errors";
import { estimateTokens } from "@/lib/prompt/tokens";
import { sum } from "@/lib/prompt/trim";
import { experimentOf } from "./experiments";
import { mapPaced } from "./pace";
import type { RunPlan, Variant } from "./run-types";
import { checksFor, isJudged } from "./suite-types";

const MAX_CALLS = 20_000;
const TYPICAL_REPLY_TOKENS = 150;
const JUDGE_PROMPT_TOKENS = 150;

/** `pinnedTokens` gives what a variant adds to each request. It is not asked of a run that is too large. */
export async function estimate(
  plan: RunPlan,
  pinnedTokens: (variant: Variant) => Promise<number>,
): Promise<RunPlan["estimate"]> {
  const { suite, variants, sampling } = plan;
  const { times, everyday, history } = experimentOf(plan).workload(plan);
  const reply = Math.min(sampling.max_tokens ?? TYPICAL_REPLY_TOKENS, TYPICAL_REPLY_TOKENS);
  const weighted = (cost: (question: number) => number): number =>
    sum(times.map((count, question) => count * cost(question)));
  const replies = sum(times) + everyday;
  const judged = weighted((question) => checksFor(suite, question).filter(isJudged).length);
  const calls = variants.length * (replies + judged);
  if (calls > MAX_CALLS) {
    throw new AppError("too_large", 413, [
      `That is ${calls} calls, and a run may make ${MAX_CALLS}. Ask each question fewer times, or use fewer questions or setups.`,
      `这需要 ${calls} 次调用，而一次运行最多 ${MAX_CALLS} 次。请减少提问次数、问题或方案。`,
    ]);
  }
  const systems = sum(await mapPaced(variants, pinnedTokens));
  const perVariant =
    weighted((question) => estimateTokens(suite.tests[question]?.question ?? "")) +
    replies * history * reply +
    judged * (JUDGE_PROMPT_TOKENS + reply);
  return {
    calls,
    promptTokens: Math.round(systems * replies + variants.length * perVariant),
    replyTokens: calls * reply,
  };
}

export function trialsIn(plan: RunPlan): number {
  const { times, everyday } = experimentOf(plan).workload(plan);
  return plan.variants.length * (sum(times) + everyday);
}
