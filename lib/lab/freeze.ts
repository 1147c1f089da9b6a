import type { Actor } from "@/lib/actor";
import type { Frozen } from "@/lib/agent/frozen";
import type { Services } from "@/lib/agent/input";
import { previewRequest } from "@/lib/agent/prepare";
import { loadConfig } from "@/lib/workspace/config";
import { freezeJudgeWording } from "./judge";
import type { Variant } from "./run-types";
import type { Suite } from "./suite-types";
import { LAB_ACTOR, turnFor } from "./variant";

/** The services of one run, and who its turns are run as. `frozen` goes into its plan. */
export type Lab = Services & { actor: Actor; frozen: Frozen & { at: number } };

/** Nothing is kept yet but config.yaml and the clock. */
export function openLab(services: Services, actor = LAB_ACTOR): Lab {
  const frozen = { at: Date.now(), config: loadConfig(services.workspace).config, texts: {} };
  return { ...services, actor, frozen };
}

/**
 * Reads into `lab.frozen` all that these variants could need for this suite. What is kept already stays, so it can be
 * called again for more. A variant that differs from one of these only in its body needs no call.
 */
export async function freezeFor(lab: Lab, variants: readonly Variant[], suite: Suite): Promise<Lab["frozen"]> {
  for (const variant of new Map(variants.map((one) => [one.persona?.version, one])).values())
    await previewRequest(lab, turnFor(variant, [{ role: "user", content: "" }], lab.actor));
  await freezeJudgeWording(lab, suite);
  return lab.frozen;
}
