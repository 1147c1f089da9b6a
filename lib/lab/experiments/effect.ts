import type { EffectPlan, Variant } from "../run-types";
import { everyPair } from "../tallies";
import { eachQuestion } from "./each-question";
import type { FixedExperiment } from "./types";

function uniqueIds(variants: Variant[]): Variant[] {
  return variants.map((variant, index) => {
    const repeats = variants.slice(0, index).filter(({ id }) => id === variant.id).length;
    return repeats ? { ...variant, id: `${variant.id}~${repeats + 1}` } : variant;
  });
}

export const effect: FixedExperiment<EffectPlan> = {
  ...eachQuestion,
  name: ["Effect", "效果"],
  purpose: ["Does the persona change how often replies pass?", "人设是否改变了回复的通过率？"],
  takesVariants: true,
  settings: [],
  design: async ({ suite, request, variants }) => ({
    experiment: "effect",
    samples: request.samples ?? suite.samples,
    variants: uniqueIds(await variants()),
  }),
  async analyse({ variants }, figures, talliesOf) {
    const ids = variants.map(({ id }) => id);
    return { ...figures, differences: everyPair(ids, (id) => talliesOf(id).overall) };
  },
};
