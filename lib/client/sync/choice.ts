import type { SyncStatus } from "@/lib/chat/sync";
import { useLocal } from "../storage/local";

/** A yes holds for the copy that it was given to. A no holds for any. */
type Choice = { yesTo: string } | "no";

/** `isOn` is undefined while this browser is still to be asked. */
export function useSyncChoice({
  automatic,
  copy,
}: SyncStatus): [isOn: boolean | undefined, choose: (on: boolean) => void] {
  const [choice, setChoice] = useLocal<Choice>("sync");
  const isOn = choice === "no" ? false : automatic || choice?.yesTo === copy || undefined;
  // Switching it on where nobody else can look is no yes to a server that is later opened to the network.
  return [isOn, (on) => setChoice(on ? (automatic ? undefined : { yesTo: copy }) : "no")];
}
