import type { ExperimentKind, RunPlan } from "../run-types";
import { drift } from "./drift";
import { effect } from "./effect";
import { sections } from "./sections";
import type { Experiment } from "./types";

/** A new kind is a member of `RunPlan`, a file beside this one, and an entry here. */
const EXPERIMENTS: { [Kind in ExperimentKind]: Experiment<Extract<RunPlan, { experiment: Kind }>> } = {
  effect,
  sections,
  drift,
};

export const EXPERIMENT_KINDS = Object.keys(EXPERIMENTS) as ExperimentKind[];

/** Its methods take only a plan of that kind. */
export function experimentOf({ experiment }: { experiment: ExperimentKind }): Experiment<RunPlan> {
  return EXPERIMENTS[experiment];
}
