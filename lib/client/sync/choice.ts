import type { SyncStatus } from "@/lib/chat/sync";
import { readLocal, useLocal } from "../storage/local";

/** A yes holds for the copy that it was given to. A no holds for any. */
type Choice = { yesTo: string } | "no";

/** Undefined while this browser is still to be asked. */
export function isSyncOn({ automatic, copy }: SyncStatus): boolean | undefined {
  const choice = readLocal<Choice>("sync");
  return choice === "no" ? false : automatic || choice?.yesTo === copy || undefined;
}

export function useSyncChoice(status: SyncStatus): [isOn: boolean | undefined, choose: (on: boolean) => void] {
  const [, setChoice] = useLocal<Choice>("sync");
  // Switching it on where nobody else can look is no yes to a server that is later opened to the network.
  const yes = status.automatic ? undefined : { yesTo: status.copy };
  return [isSyncOn(status), (on) => setChoice(on ? yes : "no")];
}
