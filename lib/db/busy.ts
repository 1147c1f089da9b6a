import { setTimeout as sleep } from "node:timers/promises";
import { databaseBusy } from "@/lib/errors";

/** How long a write waits for another program's lock. */
export const DATABASE_PATIENCE = { waitMs: 15_000 };
const MAX_PAUSE_MS = 50;

export async function retryWhileBusy(succeeds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + DATABASE_PATIENCE.waitMs;
  for (let pause = 1; !(await succeeds()); pause = Math.min(pause * 2, MAX_PAUSE_MS)) {
    if (performance.now() > deadline) throw databaseBusy();
    await sleep(pause);
  }
}
