import type { ExperimentKind, FixedPlan, RunPlan } from "../run-types";
import { drift } from "./drift";
import { effect } from "./effect";
import { check, fix, shorten } from "./rules";
import { sections } from "./sections";
import type { Experiment, FixedExperiment } from "./types";

export type FixedKind = FixedPlan["experiment"];

/** A new kind is a member of `FixedPlan`, a file beside this one, and an entry here. */
const FIXED: { [Kind in FixedKind]: FixedExperiment<Extract<FixedPlan, { experiment: Kind }>> } = {
  effect,
  sections,
  drift,
};
const EXPERIMENTS: Record<ExperimentKind, Experiment<RunPlan>> = { ...FIXED, check, fix, shorten };

/** Those that `POST /api/runs` starts. */
export const EXPERIMENT_KINDS = Object.keys(FIXED) as FixedKind[];
export const RUN_KINDS = Object.keys(EXPERIMENTS) as ExperimentKind[];

/** Its methods take only a plan of that kind. */
export function experimentOf(plan: { experiment: FixedKind }): FixedExperiment<FixedPlan>;
export function experimentOf(plan: { experiment: ExperimentKind }): Experiment<RunPlan>;
export function experimentOf({ experiment }: { experiment: ExperimentKind }): Experiment<RunPlan> {
  return EXPERIMENTS[experiment];
}
