import { AppError } from "@/lib/errors";
import { estimateTokens } from "@/lib/prompt/tokens";
import { sum } from "@/lib/prompt/trim";
import { experimentOf } from "./experiments";
import { exchangeKey } from "./judge/examples";
import { mapPaced } from "./pace";
import type { FixedPlan, Variant } from "./run-types";
import { allChecks, checksFor, isAsk, isJudged, messagesOf, type Suite } from "./suite-types";

const MAX_CALLS = 20_000;
const TYPICAL_REPLY_TOKENS = 150;
const RUBRIC_PROMPT_TOKENS = 150;
const ASK_PROMPT_TOKENS = 40;

/** The size of each call that an example costs. It is made once in a run, however many checks share it. */
export function exampleCalls(suite: Suite): number[] {
  const calls = new Map<string, number>();
  for (const { value, examples } of allChecks(suite).filter(isAsk)) {
    for (const example of examples ? [...examples.pass, ...examples.fail] : []) {
      const tokens = ASK_PROMPT_TOKENS + estimateTokens(example.question + example.reply);
      calls.set(`${value} ${exchangeKey(example)}`, tokens);
    }
  }
  return [...calls.values()];
}

export function requireModest(calls: number): void {
  if (calls > MAX_CALLS) {
    throw new AppError("too_large", 413, [
      `That is ${calls} calls, and a run may make ${MAX_CALLS}. Ask each question fewer times, or use fewer questions or setups.`,
      `这需要 ${calls} 次调用，而一次运行最多 ${MAX_CALLS} 次。请减少提问次数、问题或方案。`,
    ]);
  }
}

/** `pinnedTokens` gives what a variant adds to each request. It is not asked of a run that is too large. */
export async function estimate(
  plan: FixedPlan,
  pinnedTokens: (variant: Variant) => Promise<number>,
): Promise<FixedPlan["estimate"]> {
  const { suite, variants, sampling } = plan;
  const { times, everyday, history } = experimentOf(plan).workload(plan);
  const reply = Math.min(sampling.max_tokens ?? TYPICAL_REPLY_TOKENS, TYPICAL_REPLY_TOKENS);
  const weighted = (cost: (question: number) => number): number =>
    sum(times.map((count, question) => count * cost(question)));
  const replies = sum(times) + everyday;
  const judged = weighted((question) => checksFor(suite, question).filter(isJudged).length);
  const asksOf = (question: number): number => checksFor(suite, question).filter(isAsk).length;
  const asks = weighted(asksOf);
  const examples = exampleCalls(suite);
  const calls = variants.length * (replies + judged) + examples.length;
  requireModest(calls);
  const systems = sum(await mapPaced(variants, pinnedTokens));
  const sizes = suite.tests.map((test) => sum(messagesOf(test).map(({ content }) => estimateTokens(content))));
  const perVariant =
    weighted((question) => (sizes[question] ?? 0) * (1 + asksOf(question))) +
    replies * history * reply +
    asks * (ASK_PROMPT_TOKENS + reply) +
    (judged - asks) * (RUBRIC_PROMPT_TOKENS + reply);
  // An `ask` is answered in one token.
  const oneToken = variants.length * asks + examples.length;
  return {
    calls,
    promptTokens: Math.round(systems * replies + variants.length * perVariant + sum(examples)),
    replyTokens: (calls - oneToken) * reply + oneToken,
  };
}

export function trialsIn(plan: FixedPlan): number {
  const { times, everyday } = experimentOf(plan).workload(plan);
  return plan.variants.length * (sum(times) + everyday);
}
