import type { WireError } from "@/lib/errors";
import type { ModelOffers } from "./settings-form";
import type { ModelChoice } from "./types";

const GONE_CODES = ["provider_not_set", "unknown_provider", "model_not_found", "model_file_missing"];

/** Whether a choice names a connection that is no longer there. Until the offers have loaded, none does. */
export function isGone(choice: ModelChoice | undefined, offers: ModelOffers | undefined): boolean {
  return Boolean(choice?.provider && offers?.providers && !offers.providers.includes(choice.provider));
}

/** Whether only another model can mend this failure. */
export function saysGone(error: WireError | undefined): boolean {
  return GONE_CODES.includes(error?.code ?? "");
}

/** The models that a provider named in place of one that it no longer has. */
export function replacementsIn(error: WireError | undefined): string[] {
  const models = error?.details?.models;
  return Array.isArray(models) ? models.filter((model) => typeof model === "string") : [];
}
