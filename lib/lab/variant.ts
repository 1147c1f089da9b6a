import type { Actor } from "@/lib/actor";
import type { TurnInput } from "@/lib/agent/input";
import type { ModelChoice } from "@/lib/model/types";
import { parsePersona } from "@/lib/persona/format";
import type { Bilingual } from "@/lib/text/locale";
import type { JudgeChoice, RunPlan, Variant } from "./run-types";

/** Experiments cannot be asked for approval. */
export const LAB_ACTOR: Actor = { role: "api", id: "lab" };

export function modelOf({ model, defaults }: Variant): ModelChoice {
  return { ...model, defaults };
}

/** One judge for all variants, or a difference between models could be a difference between judges. */
export function judgeOf({ judge, variants: [first] }: RunPlan): JudgeChoice | undefined {
  return judge ?? (first && { model: modelOf(first), modelName: first.modelName });
}

/** Without guards, so that every figure is about what the model wrote. */
export function turnFor(variant: Variant, messages: TurnInput["messages"], actor: Actor): TurnInput {
  const { persona, omit } = variant;
  const model = modelOf(variant);
  const subject = { persona: persona?.id ?? null, source: persona?.source };
  return { actor, locale: "en", ...subject, model, omit, messages, unguarded: true };
}

/** For a run's notes. */
export function notesOnGuards({ variants }: RunPlan): Bilingual[] {
  const sources = new Set(variants.flatMap(({ persona }) => persona?.source ?? []));
  if (![...sources].some((source) => /guards/i.test(source) && parsePersona(source).settings.guards.length > 0))
    return [];
  return [
    [
      "Guards were off for this run: these are the model's own replies. A rule that breaks here is not mended by its guard.",
      "这次运行没有启用守卫：这些都是模型自己的回复。在这里没守住的规则，不会因为有守卫就算修好。",
    ],
  ];
}

/** Every setting that is sent. One that is absent is the provider's to choose. */
export function samplingOf({ sampling }: RunPlan, { defaults = {} }: Variant): RunPlan["sampling"] {
  const given = [...Object.entries(defaults), ...Object.entries(sampling)];
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}
