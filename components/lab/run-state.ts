import type { RunState } from "@/lib/lab/run-types";

/** `isStale`: the last question to the server failed, so a run that was running may be anything by now. */
export function stateOf(
  { status, interrupted }: RunState,
  isStale: boolean,
): RunState["status"] | "unknown" | "interrupted" {
  if (status !== "running") return status;
  return isStale ? "unknown" : interrupted ? "interrupted" : status;
}
