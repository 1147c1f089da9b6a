import { oneOf, type WireError } from "@/lib/errors";
import type { ModelOffers } from "./settings-form";
import type { ModelChoice } from "./types";

/** Whether a choice names a connection that is no longer there. Until the offers have loaded, none does. */
export function isGone(choice: ModelChoice | undefined, offers: ModelOffers | undefined): boolean {
  return Boolean(choice?.provider && offers?.providers && !offers.providers.includes(choice.provider));
}

/** Whether only another model can mend this failure. */
export const saysGone = oneOf("provider_not_set", "unknown_provider", "model_not_found", "model_file_missing");

/** The models that a provider named in place of one that it no longer has. */
export function replacementsIn(error: WireError | undefined): string[] {
  const models = error?.details?.models;
  return Array.isArray(models) ? models.filter((model) => typeof model === "string") : [];
}
