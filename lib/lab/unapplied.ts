import { type Adjustment, describeAdjustment } from "@/lib/model/adjustments";
import { inLocale, type Locale } from "@/lib/text/locale";
import type { RunPlan, Trial, VariantResult } from "./run-types";

// A run that names a temperature must not pass for one that had it.

/** These leave what the model is asked to do as it was. */
const HARMLESS_KINDS: Adjustment["kind"][] = ["renamed", "rerouted", "thinking-off"];
const HARMLESS_SETTINGS = ["stream_options", "include", "reasoning.summary", "reasoning_content"];

const keyOf = ({ kind, setting }: Adjustment): string => `${kind} ${setting}`;

/** Adds those of one more model call of the same reply. */
export function addUnapplied(known: Adjustment[] | undefined, more: readonly Adjustment[]): Adjustment[] | undefined {
  const telling = more.filter(
    ({ kind, setting }) => !HARMLESS_KINDS.includes(kind) && !HARMLESS_SETTINGS.includes(setting),
  );
  if (telling.length === 0) return known;
  return [...new Map([...(known ?? []), ...telling].map((one) => [keyOf(one), one])).values()];
}

export function countUnapplied(trials: readonly Trial[]): VariantResult["unapplied"] {
  const counted = new Map<string, VariantResult["unapplied"][number]>();
  for (const one of trials.flatMap(({ everyday, unapplied }) => (!everyday && unapplied) || []))
    counted.set(keyOf(one), { ...one, replies: (counted.get(keyOf(one))?.replies ?? 0) + 1 });
  return [...counted.values()];
}

/** One sentence for each model and setting. */
export function describeUnapplied(
  { variants }: RunPlan,
  results: { variants: Pick<VariantResult, "unapplied">[] },
  locale: Locale,
): string[] {
  const lines = new Map<string, { model: string; adjustment: Adjustment; replies: number }>();
  // A lesson's recording may be older than this field.
  for (const [index, { unapplied = [] }] of results.variants.entries()) {
    const model = variants[index]?.modelName ?? "";
    for (const { replies, ...adjustment } of unapplied) {
      const key = `${model} ${keyOf(adjustment)}`;
      lines.set(key, { model, adjustment, replies: replies + (lines.get(key)?.replies ?? 0) });
    }
  }
  return [...lines.values()].map(({ model, adjustment, replies }) => {
    const english = `In ${replies} ${replies === 1 ? "reply" : "replies"} of ${model}: `;
    return inLocale([english, `${model} 的 ${replies} 条回复：`], locale) + describeAdjustment(adjustment, locale);
  });
}
