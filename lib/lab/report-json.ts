import type { RunDetail, Trial } from "./run-types";

/** The JSON export, and what `soulscope test --json` prints. A rate is null where no reply could be judged. */
export function toJsonReport({ results, plan, ...run }: RunDetail, trials: readonly Trial[]): object {
  const variants = results.variants.map(({ rate, ...figures }, index) => ({
    ...plan.variants[index],
    ...figures,
    rate: rate?.value ?? null,
    low: rate?.low ?? null,
    high: rate?.high ?? null,
    replies: trials
      .filter(({ variant, status }) => variant === index && status !== "chatter")
      .map(({ variant: _, question, ...trial }) => ({
        question: plan.suite.tests[question]?.question,
        pass: trial.status === "pass",
        ...trial,
      })),
  }));
  const { experiment, suite, samples, sampling, drift } = plan;
  return {
    format: "soulscope-run",
    version: 1,
    ...run,
    experiment,
    suite,
    samples,
    sampling,
    drift,
    ...results,
    variants,
  };
}
