import { type Check, isJudged } from "../suite-types";
import { runChecks } from ".";

/** Whether a reply passes those of the checks that need no judge. */
export async function passesInCode(checks: readonly Check[], reply: string): Promise<boolean> {
  const inCode = checks.filter((check) => !isJudged(check));
  const results = await runChecks(inCode, reply, () => Promise.reject()).catch(() => undefined);
  return Boolean(reply.trim()) && Boolean(results?.every(({ pass }) => pass));
}
