import type { RunPlan, Trial } from "./run-types";
import { isJudged } from "./suite-types";
import { judgeOf } from "./variant";

/** What no result rests on yet may still be corrected, such as a mistyped address. It is recorded anew when used. */
export function releaseUnused(plan: RunPlan, finished: readonly Trial[]): void {
  const { frozen, variants } = plan;
  if (!frozen) return;
  const replies = finished.filter(({ ending }) => ending !== "fault");
  const used = new Set(replies.map(({ variant }) => variants[variant]?.model?.provider));
  if (replies.some(({ checks }) => checks.some(isJudged))) used.add(judgeOf(plan)?.model.provider);
  // A trial may name a variant that the plan does not list, and then it is not known what it used.
  if (used.has(undefined)) return;
  frozen.addresses &&= Object.fromEntries(Object.entries(frozen.addresses).filter(([id]) => used.has(id)));
  if (replies.length === 0) frozen.servers = undefined;
}

/** Await the function that this returns before storing a reply: it stores the plan, if that has kept more since. */
export function planKeeper({ frozen }: RunPlan, save?: () => Promise<void>): () => Promise<void> {
  const outline = (): string => {
    const { texts = {}, faults = {}, digests = {}, addresses, servers } = frozen ?? {};
    return JSON.stringify([[texts, faults, digests].map((kept) => Object.keys(kept).length), addresses, servers]);
  };
  let stored = outline();
  let saving = Promise.resolve();
  return () => {
    const now = outline();
    // One after another, so that an older plan never overwrites a newer.
    if (now !== stored) saving = saving.then(save);
    stored = now;
    return saving;
  };
}
