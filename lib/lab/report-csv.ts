import { writeCsv } from "@/lib/text/write-csv";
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
];

/** One row for each reply. */
export function toCsvReport({ variants, suite }: RunPlan, trials: readonly Trial[]): string {
  const rows = trials
    .filter(({ status }) => status !== "chatter")
    .map(({ variant, question, sample, round, status, checks, promptTokens, replyTokens, text, error, unapplied }) => {
      const { id, persona, modelName } = variants[variant] ?? {};
      const failed = checks
        .filter(({ pass }) => !pass)
        .map(checkKey)
        .join("; ");
      return [
        id,
        persona?.version,
        modelName,
        suite.tests[question]?.question,
        sample + 1,
        round,
        status,
        failed,
        promptTokens,
        replyTokens,
        text,
        error,
        unapplied?.map(({ setting }) => setting).join("; "),
      ];
    });
  return writeCsv([HEADER, ...rows]);
}
