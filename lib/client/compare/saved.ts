import type { Cell, Comparison } from "@/lib/chat/comparison";
import { slimReply } from "@/lib/chat/packing";
import { abandon } from "@/lib/chat/reply";
import { wholeReply } from "@/lib/chat/unpacking";
import { newId } from "@/lib/text/ids";
import { type StoredComparison, withDatabase } from "../storage/database";
import { tabKey } from "../tabs";

/** The record that a tab's comparison is saved in, and the state in which the tab found it. */
export interface Place {
  id: string;
  savedAt?: number;
}

export const compareTask = (): string => tabKey("compare");

/** Newest first. */
export async function savedComparisons(): Promise<StoredComparison[]> {
  const saved = (await withDatabase((db) => db.getAll("comparisons"))) ?? [];
  return saved.sort((a, b) => b.savedAt - a.savedAt);
}

export function fromStored({ columns, rows }: StoredComparison): Comparison {
  return {
    columns,
    rows: rows.map((row) => ({ ...row, cells: row.cells.map((cell) => abandon(wholeReply<Cell>(cell))) })),
  };
}

/** Never writes over what another tab has saved since: it moves `place` to a new record instead. */
export async function saveComparison(place: Place, { columns, rows }: Comparison, cleared?: boolean): Promise<void> {
  const slimRows = rows.map((row) => ({ ...row, cells: row.cells.map(slimReply) }));
  await withDatabase(async (db) => {
    const { store, done } = db.transaction("comparisons", "readwrite");
    const write = async (): Promise<void> => {
      const there = await store.get(place.id);
      if (there && there.savedAt !== place.savedAt) place.id = newId();
      place.savedAt = Math.max(Date.now(), (there?.savedAt ?? 0) + 1);
      // With no rows, only its columns are worth keeping, and only while it is on screen.
      if (cleared && rows.length === 0) return store.delete(place.id);
      await store.put({
        id: place.id,
        savedAt: place.savedAt,
        writer: compareTask(),
        columns,
        rows: slimRows,
        cleared,
      });
    };
    await Promise.all([write(), done]);
  });
}

export async function eraseComparisons(ids: readonly string[]): Promise<void> {
  await withDatabase((db) => Promise.all(ids.map((id) => db.delete("comparisons", id))));
}
