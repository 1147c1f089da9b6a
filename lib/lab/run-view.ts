import type { Services } from "@/lib/agent/input";
import { firstFailures } from "./lead";
import { Lineage } from "./lineage";
import { measuredIn } from "./measured";
import type { RunDetail, RunView, Trial } from "./run-types";

/** A run with what its page and its report lead with. */
export async function viewOf(services: Services, run: RunDetail, trials: readonly Trial[]): Promise<RunView> {
  const lineage = new Lineage(services);
  const persona = run.plan.variants[measuredIn(run.plan)]?.persona;
  return {
    ...run,
    failures: firstFailures(run.plan, trials),
    subject: persona ? await lineage.subject(persona, run.createdAt) : undefined,
    versions: await lineage.versionsIn(run),
  };
}
