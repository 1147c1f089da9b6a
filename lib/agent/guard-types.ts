import type { Guard } from "@/lib/persona/guards";
import type { Bilingual } from "@/lib/text/locale";

/** What is put before the guards. */
export interface GuardCase {
  guards: readonly Guard[];
  history: { role: "user" | "assistant"; content: string }[];
  question: string;
  reply: string;
  /** `reply` is the words of tool calls, so only the checks that forbid something apply. */
  isToolCall?: boolean;
}

export interface Breach {
  guard: Guard;
  /** Why its check could not be decided. */
  fault?: Bilingual;
}
