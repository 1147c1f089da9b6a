import { writeCsv } from "@/lib/text/write-csv";
import { questionOf } from "./labels";
import { describeSampling } from "./names";
import type { RunPlan, Trial } from "./run-types";
import { checkKey } from "./suite-types";

const HEADER = [
  "variant",
  "persona version",
  "model",
  "question",
  "sample",
  "round",
  "status",
  "failed checks",
  "tokens in",
  "tokens out",
  "reply",
  "error",
  "settings not applied",
  "ended early by",
  "settings",
];

/** One row for each reply, piece by piece. */
export function* toCsvReport(plan: RunPlan, trials: readonly Trial[]): Generator<string, void> {
  yield writeCsv([HEADER]);
  const settings = plan.variants.map((variant) => describeSampling(plan, variant, "en"));
  for (const trial of trials.filter(({ status }) => status !== "chatter")) {
    const { variant, sample, round, status, checks, promptTokens, replyTokens, text, error, unapplied, ending } = trial;
    const { id, persona, modelName } = plan.variants[variant] ?? {};
    const failed = checks.filter(({ pass }) => !pass).map(checkKey);
    const row = [
      id,
      persona?.version,
      modelName,
      questionOf(plan, trial, "en"),
      sample + 1,
      round,
      status,
      failed.join("; "),
      promptTokens,
      replyTokens,
      text,
      error,
      unapplied?.map(({ setting }) => setting).join("; "),
      ending,
      settings[variant],
    ];
    // Only the first piece keeps its byte order mark.
    yield writeCsv([row]).slice(1);
  }
}
