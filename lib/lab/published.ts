import type { Pinned } from "@/lib/agent/pinned";
import { pinnedKey } from "@/lib/agent/pinned";
import { publishedName } from "@/lib/persona/reference";
import type { RunPlan, Variant } from "./run-types";

/** How to ask again for a setup that ran before. `id` is its persona's, as it is now. */
export function askedAgain(
  { frozen }: RunPlan,
  { persona, model }: Variant,
  id: string,
): { persona: string; model: Variant["model"] } {
  if (persona?.origin !== "published") return { persona: id, model };
  const own = (frozen?.texts[pinnedKey(persona.id)] as Pinned | undefined)?.release?.model;
  // The release that is live now brings its own model, unless the run had chosen another.
  const isOwn = own?.provider === model?.provider && own?.model === model?.model;
  return { persona: publishedName(id), model: isOwn ? undefined : model };
}
