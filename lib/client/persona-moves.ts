import { withName } from "@/lib/persona/import/naming";
import { publishedName, splitReference } from "@/lib/persona/reference";
import { after, isShelf, type PersonaMove } from "@/lib/persona/shelves";
import type { PersonaFile, PersonaSummary } from "@/lib/persona/types";
import { api } from "./api";
import { commit, lastPersona, loadChats, useChats } from "./chat/store";
import { loadComparison, setColumns, useComparison } from "./compare/store";
import { readDraft, writeDraft } from "./drafts";
import { getQueryClient } from "./queries/client";
import { personaPath } from "./queries/personas";
import { moveDrafts } from "./set-aside";
import { writeLocal } from "./storage/local";

/** A rename changes the file's `name`. The draft takes that in, or it would seem to be in conflict with the file. */
export function renameDraft({ id, name, source, version }: Omit<PersonaFile, "path">): void {
  const draft = readDraft(id);
  if (draft && draft.base.version !== version && withName(draft.base.source, name) === source)
    writeDraft(id, { source: withName(draft.source, name), base: { source, version } });
}

/** A column keeps its id, and so its history. */
export function moveColumns(follow: (id: string) => string): void {
  const { columns } = useComparison.getState();
  const moved = columns.map((column) => ({ ...column, personaId: column.personaId && follow(column.personaId) }));
  if (moved.some(({ personaId }, at) => personaId !== columns[at]?.personaId)) setColumns(moved);
}

/** `after`, for `ID@published` and `ID@VERSION` too. A persona whose id really holds an `@` stays where it is. */
function afterMoves(moves: readonly PersonaMove[], name: string): string {
  const [moved, reference] = [after(moves, name), splitReference(name)];
  const isListed = getQueryClient()
    .getQueryData<PersonaSummary[]>(["personas"])
    ?.some(({ id }) => id === name);
  return moved !== name || !reference || isListed
    ? moved
    : after(moves, reference.id) + name.slice(reference.id.length);
}

/** Chats and columns follow a rename, and outlast a deletion as they are. */
export async function followRenames(moves: readonly PersonaMove[]): Promise<void> {
  const renames = moves.filter(({ from, to }) => !isShelf(from) && !isShelf(to));
  if (renames.length === 0) return;
  await Promise.all([loadChats(), loadComparison()]);
  moveColumns((id) => afterMoves(renames, id));
  const commits = Object.values(useChats.getState().chats).map((chat) => {
    const personaId = chat.personaId && afterMoves(renames, chat.personaId);
    return personaId === chat.personaId ? undefined : commit({ ...chat, personaId });
  });
  await Promise.all(commits);
}

/** For every rename, seen or not: it needs the server, and the page may have been left before that answered. */
export async function renameDrafts(moves: readonly PersonaMove[]): Promise<void> {
  for (const id of new Set(moves.map(({ to }) => to).filter((to) => !isShelf(to)))) {
    // Failing that, the editor offers to merge the two.
    if (readDraft(id)) await api<PersonaFile>(personaPath(id)).then(renameDraft, () => undefined);
  }
}

/** Drafts go wherever their persona goes. */
export function applyMoves(moves: readonly PersonaMove[]): void {
  for (const { from, to } of moves) {
    moveDrafts(from, to);
    if (lastPersona() === from) writeLocal("persona", isShelf(to) ? undefined : { id: to });
    if (lastPersona() === publishedName(from))
      writeLocal("persona", isShelf(to) ? undefined : { id: publishedName(to) });
  }
}
