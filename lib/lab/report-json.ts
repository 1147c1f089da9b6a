import type { Locale } from "@/lib/text/locale";
import { questionOf } from "./labels";
import { allNotes } from "./notes";
import type { RunDetail, Trial } from "./run-types";
import { samplingOf } from "./variant";

/** The JSON export, and what `soulscope test --json` prints. A rate is null where no reply could be judged. */
export function toJsonReport(detail: RunDetail, trials: readonly Trial[], locale: Locale): object {
  const { results, plan, ...run } = detail;
  const { version: _, variants: planned, frozen, concurrency, quick, estimate, ...design } = plan;
  const variants = results.variants.map(({ rate, ...figures }, index) => ({
    ...planned[index],
    sampling: planned[index] && samplingOf(plan, planned[index]),
    ...figures,
    rate: rate?.value ?? null,
    low: rate?.low ?? null,
    high: rate?.high ?? null,
    replies: trials
      .filter(({ variant, status }) => variant === index && status !== "chatter")
      .map((trial) => ({
        ...trial,
        variant: undefined,
        question: questionOf(plan, trial, locale),
        pass: trial.status === "pass",
      })),
  }));
  const notes = allNotes(detail, locale);
  return {
    format: "soulscope-run",
    version: 1,
    ...run,
    ...design,
    config: frozen?.config,
    notes,
    ...results,
    variants,
  };
}
