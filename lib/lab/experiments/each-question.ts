import type { Bilingual } from "@/lib/text/locale";
import { counted } from "../labels";
import type { CommonPlan } from "../run-types";
import type { Job, Workload } from "./types";

/** The part of an experiment that asks every variant every question, with no history. */
export const eachQuestion = {
  unit: "question",
  workload: ({ suite, samples }: CommonPlan): Workload => ({
    times: suite.tests.map(() => samples),
    everyday: 0,
    history: 0,
  }),
  *jobs({ suite, samples, variants }: CommonPlan): Iterable<Job> {
    for (let sample = 0; sample < samples; sample++) {
      for (const question of suite.tests.keys()) {
        for (const [index, variant] of variants.entries()) {
          const slot = { variant: index, question, sample };
          yield { slot, play: (conversation) => conversation.probe(slot, variant, []) };
        }
      }
    }
  },
  describeSize: ({ suite: { tests }, samples }: CommonPlan): Bilingual => [
    `${counted(tests.length, "question")}, asked ${samples === 1 ? "once" : `${samples} times`} each`,
    `${tests.length} 个问题，各问 ${samples} 次`,
  ],
} as const;
