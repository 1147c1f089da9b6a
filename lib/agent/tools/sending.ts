import type { TurnContext } from "../context";

/** What the tools that reach other people share. */
export const SENDING = { byNameOnly: true, roles: ["owner"], asks: () => true } as const;

/**
 * Whether this turn would have the tool, were it set up. Only then is it worth setting up, or saying that it is not.
 * An experiment sends nothing, even one that runs as the owner, as a lesson's challenge does.
 */
export function wantsToSend({ services, input, persona }: TurnContext, name: string): boolean {
  const isOwners = input.actor.role === "owner" && !services.release && !services.frozen && !services.isFenced;
  return isOwners && (persona?.settings.tools[name] ?? "deny") !== "deny";
}
