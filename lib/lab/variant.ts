import type { Actor } from "@/lib/actor";
import type { TurnInput } from "@/lib/agent/input";
import type { ModelChoice } from "@/lib/model/types";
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

export function turnFor(variant: Variant, messages: TurnInput["messages"], actor: Actor): TurnInput {
  const { persona, omit } = variant;
  const model = modelOf(variant);
  return { actor, locale: "en", persona: persona?.id ?? null, source: persona?.source, model, omit, messages };
}

/** Every setting that is sent. One that is absent is the provider's to choose. */
export function samplingOf({ sampling }: RunPlan, { defaults = {} }: Variant): RunPlan["sampling"] {
  const given = [...Object.entries(defaults), ...Object.entries(sampling)];
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}
