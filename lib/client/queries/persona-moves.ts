import { useQuery } from "@tanstack/react-query";
import { type PersonaMove, whereIs } from "@/lib/persona/shelves";
import { textKey } from "@/lib/text/ids";
import { useRole } from "../actor";
import { api } from "../api";
import { readLocal, writeLocal } from "../storage/local";
import { usePersonas } from "./personas";

const SEEN_KEY = "persona-moves-seen";
let applying: Promise<void> = Promise.resolve();

/**
 * Brings what this browser stores up to date with renames and deletions, wherever they were made. Each counts once.
 * A comparison belongs to one tab, so its columns also follow from any id that is not among `liveIds`.
 */
export async function followMoves(liveIds?: readonly string[]): Promise<void> {
  const moves = await api<PersonaMove[]>("/api/persona-moves");
  if (moves.length === 0) return;
  const { applyMoves, moveColumns } = await import("../persona-moves");
  const apply = (): Promise<void> => {
    const unseen = moves.filter(({ at }) => at > (readLocal<number>(SEEN_KEY) ?? 0));
    if (unseen.length > 0) writeLocal(SEEN_KEY, unseen.at(-1)?.at);
    return applyMoves(unseen);
  };
  applying = applying.then(apply, apply);
  await applying;
  if (liveIds) moveColumns((id) => (liveIds.includes(id) ? id : (whereIs(id, moves) ?? id)));
}

/** Looks again when the list of personas changes, and when the tab comes back into view. */
export function useFollowMoves(): void {
  const ids = usePersonas().data?.map(({ id }) => id);
  useQuery({
    queryKey: ["persona-moves", textKey(ids?.join("/") ?? "")],
    queryFn: () => followMoves(ids).then(() => null),
    enabled: useRole() === "owner" && ids !== undefined,
    gcTime: 0,
  });
}
