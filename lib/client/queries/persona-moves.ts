import { useQuery } from "@tanstack/react-query";
import { type PersonaMove, whereIs } from "@/lib/persona/shelves";
import { textKey } from "@/lib/text/ids";
import { useRole } from "../actor";
import { api } from "../api";
import { readLocal, writeLocal } from "../storage/local";
import { usePersonas } from "./personas";

const SEEN_KEY = "persona-moves-seen";
/** How far the stored chats have followed, while that is behind. The page may be left before they are written. */
const STORED_KEY = "persona-moves-stored";
let applying: Promise<void> = Promise.resolve();

/**
 * Brings what this browser stores up to date with renames and deletions, wherever they were made. Each counts once.
 * A comparison belongs to one tab, so its columns also follow from any id that is not among `liveIds`.
 */
export async function followMoves(liveIds?: readonly string[]): Promise<void> {
  const moves = await api<PersonaMove[]>("/api/persona-moves");
  if (moves.length === 0) return;
  const { applyMoves, followRenames, moveColumns, renameDrafts } = await import("../persona-moves");
  const apply = async (): Promise<void> => {
    const seen = readLocal<number>(SEEN_KEY) ?? 0;
    const stored = readLocal<number>(STORED_KEY) ?? seen;
    const since = (time: number): PersonaMove[] => moves.filter(({ at }) => at > time);
    if (since(stored).length === 0) return;
    writeLocal(STORED_KEY, stored);
    writeLocal(SEEN_KEY, Math.max(seen, moves.at(-1)?.at ?? 0));
    applyMoves(since(seen));
    await followRenames(since(stored));
    writeLocal(STORED_KEY, undefined);
  };
  applying = applying.then(apply, apply);
  await applying;
  if (liveIds) moveColumns((id) => (liveIds.includes(id) ? id : (whereIs(id, moves) ?? id)));
  await renameDrafts(moves);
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
