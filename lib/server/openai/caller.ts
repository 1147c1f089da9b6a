import type { TurnEvent } from "@/lib/agent/events";
import type { TurnInput } from "@/lib/agent/input";

/** A call in our own words, whichever protocol it came in. */
export type Call = Omit<TurnInput, "actor"> & { persona: string };

export interface ListedModel {
  id: string;
  name: string;
}

/** Texts that a later request may name by their item's id, in place of sending them again. */
export interface Items {
  newId(kind: "msg" | "rs"): string;
  keep(id: string, text: string): Promise<void>;
  /** Those that are still there, and this caller's own. */
  find(ids: string[]): Promise<Map<string, string>>;
}

/** What /v1 is to one request: the owner's personas, or the one persona of a key. */
export interface Caller {
  list(): Promise<ListedModel[]>;
  find(name: string): Promise<ListedModel>;
  turn(call: Call, signal: AbortSignal): AsyncIterable<TurnEvent>;
  items: Items;
  /** Seals what travels in a tool call's id. */
  secret: string;
  isOwner: boolean;
}
