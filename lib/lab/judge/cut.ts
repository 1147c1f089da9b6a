import { decideEarly, type Judge, runChecks } from "../checks";
import { type Check, type CheckResult, isAsk } from "../suite-types";

/** The results that a reply which hit the length limit decides. What it has not done yet, it might have gone on to do. */
export async function checkCutReply(checks: readonly Check[], start: string, judge: Judge): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    const isYes = ({ pass }: CheckResult): boolean => pass === (check.type === "ask");
    if (isAsk(check) && start.trim()) results.push(...(await runChecks([check], start, judge)).filter(isYes));
    else results.push(...decideEarly([check], start));
  }
  return results;
}
