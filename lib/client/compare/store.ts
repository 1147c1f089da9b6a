import { create } from "zustand";
import type { Column, Comparison, PastVersion } from "@/lib/chat/comparison";
import { interrupt } from "@/lib/chat/reply";
import type { ModelChoice } from "@/lib/model/types";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { newId } from "@/lib/text/ids";
import { forgetInputs } from "../chat/inputs";
import { lastPersona } from "../chat/store";
import { readDraft } from "../drafts";
import type { StoredComparison } from "../storage/database";
import { readSession, writeSession } from "../storage/session";
import { isRunning, stopTask } from "../tasks";
import { compareTask, fromStored, type Place, saveComparison, savedComparisons } from "./saved";

// Each tab has a comparison of its own. One that is cleared, or whose tab is closed, stays among the earlier ones.

export const MAX_COLUMNS = 4;
const SHOWN = "comparison";

export const useComparison = create<Comparison>(() => ({ columns: [], rows: [] }));
const { getState, setState } = useComparison;

let place: Place = { id: newId() };

export function changeComparison(next: Partial<Comparison> = {}): Promise<void> {
  setState(next);
  // Saving may move the place.
  return saveComparison(place, getState()).then(() => writeSession(SHOWN, place.id));
}

function show(comparison: Comparison, at: Place): void {
  place = at;
  writeSession(SHOWN, at.id);
  setState(comparison);
}

function withAndWithout(personaId: string, model?: ModelChoice): Column[] {
  return [
    { id: newId(), personaId: null, model },
    { id: newId(), personaId, model, draft: readDraft(personaId) !== undefined },
  ];
}

let loading: Promise<void> | undefined;

/** The one that this tab showed before a reload; in a new tab, the latest, unless its own tab is still asking. */
export function loadComparison(): Promise<void> {
  loading ??= savedComparisons().then((saved) => {
    const last = saved.find(({ id }) => id === readSession(SHOWN)) ?? saved.find(({ cleared }) => !cleared);
    if (last && !isRunning(last.writer)) show(fromStored(last), { id: last.id, savedAt: last.savedAt });
    else show({ columns: last?.columns ?? withAndWithout(lastPersona() ?? DEFAULT_PERSONA), rows: [] }, place);
  });
  return loading;
}

export function setColumns(columns: readonly Column[]): void {
  changeComparison({ columns });
}

export function addColumn(): void {
  const { columns } = getState();
  setColumns([...columns, { id: newId(), personaId: columns.at(-1)?.personaId ?? DEFAULT_PERSONA }]);
}

export async function compareWithout(personaId: string, model?: ModelChoice): Promise<void> {
  await loadComparison();
  setColumns(withAndWithout(personaId, model));
}

/** Sets a past version beside the text that is in the editor now. */
export async function compareWithVersion(personaId: string, past: PastVersion, model?: ModelChoice): Promise<void> {
  await loadComparison();
  setColumns([
    { id: newId(), personaId, model, past },
    { id: newId(), personaId, model, draft: readDraft(personaId) !== undefined },
  ]);
}

/** Sets the comparison on screen aside for another. Returns the way back. */
function replaceWith(next: Comparison, at: Place): () => void {
  stopTask(compareTask());
  const { columns, rows } = getState();
  const [old, oldPlace] = [
    { columns, rows: rows.map((row) => ({ ...row, cells: row.cells.map((cell) => interrupt(cell)) })) },
    place,
  ];
  saveComparison(oldPlace, old, true);
  show(next, at);
  changeComparison();
  return () => void replaceWith(old, oldPlace);
}

/** Returns the way to undo it. */
export function clearComparison(): () => void {
  const { columns, rows } = getState();
  forgetInputs(rows.map(({ question }) => question));
  return replaceWith({ columns, rows: [] }, { id: newId() });
}

export async function earlierComparisons(): Promise<StoredComparison[]> {
  const saved = await savedComparisons();
  return saved.filter(
    ({ id, rows, writer, cleared }) => id !== place.id && rows.length > 0 && (cleared || !isRunning(writer)),
  );
}

export function openComparison(stored: StoredComparison): void {
  replaceWith(fromStored(stored), { id: stored.id, savedAt: stored.savedAt });
}
