import type { Services } from "@/lib/agent/input";
import { EMBEDDED } from "@/lib/model/types";
import type { JudgeChoice } from "../run-types";

/** The model that `embedded` or `PROVIDER:MODEL` names. It throws for a provider that is not set up. */
export async function resolveJudge({ models }: Services, name: string | undefined): Promise<JudgeChoice | undefined> {
  if (!name) return undefined;
  const [first = "", ...rest] = name.trim().split(":");
  const provider = first.toLowerCase() === EMBEDDED ? EMBEDDED : first;
  // The sampling in Settings is meant for replies, and must not change a verdict.
  const model = { provider, ...(rest.length > 0 && { model: rest.join(":") }), defaults: {} };
  return { model, modelName: (await models.describe(model)).model };
}
