import type { Bilingual } from "@/lib/text/locale";
import { counted } from "../labels";
import type { RulePlan } from "../run-types";
import type { Experiment } from "./types";

// These choose each call by the replies so far, so they have no list of jobs: `lib/lab/rules/play.ts` runs them.

const byRule = (name: Bilingual, purpose: Bilingual): Experiment<RulePlan> => ({
  name,
  purpose,
  unit: "question",
  // Their variants are asked different questions, so two of their rates are no difference.
  analyse: async (_plan, figures) => ({ ...figures, differences: [] }),
  describeSize: ({ rules }) => [counted(rules.length, "rule"), `${rules.length} 条规则`],
  nameVariant: ({ id, change }) => (change ? [id, id] : undefined),
});

export const check = byRule(["Check", "检查"], ["Which rule breaks?", "哪条规则没守住？"]);
export const fix = byRule(["Fix", "修复"], ["Which small edit mends a rule?", "怎样的小改动能修好一条规则？"]);
export const shorten = byRule(["Shorten", "精简"], ["Which lines can go?", "哪些内容可以删去？"]);
