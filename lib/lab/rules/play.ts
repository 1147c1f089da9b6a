import type { RulePlan } from "../run-types";
import { playCheck } from "./check";
import { playFix } from "./fix";
import { playShorten } from "./shorten";
import { type RuleStage, Sitting } from "./sitting";

/** Makes the calls of a run by rule. It throws when it is stopped, or on a fault that would repeat. */
export function playRules({ plan, ...stage }: RuleStage<RulePlan>): Promise<void> {
  if (plan.experiment === "check") return playCheck(new Sitting({ ...stage, plan }));
  if (plan.experiment === "fix") return playFix(new Sitting({ ...stage, plan }));
  return playShorten(new Sitting({ ...stage, plan }));
}
