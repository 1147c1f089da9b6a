import type { RunPlan } from "./run-types";

/** The place of the setup that a run is about: the whole persona, always sent, or else the last one with a persona. */
export function measuredIn({ experiment, variants }: RunPlan): number {
  if (experiment === "drift") return 0;
  return Math.max(
    0,
    variants.findLastIndex(({ persona, omit }) => persona && !omit),
  );
}
