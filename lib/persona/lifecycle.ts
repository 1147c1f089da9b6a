import { setImmediate as nextTurn } from "node:timers/promises";
import { foldName } from "@/lib/workspace/files";
import { SOUL_FILE, type Workspace } from "@/lib/workspace/workspace";
import { parsePersona } from "./format";
import { withName } from "./import/naming";
import { type PersonaLibrary, personaFile, type StoredPersona } from "./library";
import { logMove } from "./moves";
import { splitReference } from "./reference";
import { referencesTo } from "./references";
import { shelfOf } from "./shelves";
import type { DeletedPersona } from "./types";
import type { VersionHistory } from "./versions";

// Renaming, deleting and restoring are one thing: the file moves, and all that belongs to it goes along.

interface Parts {
  workspace: Workspace;
  personas: PersonaLibrary;
  versions: VersionHistory;
}

/** `moveFile` runs under the lock, and says from which id or shelf to which. */
async function move({ workspace, versions }: Parts, moveFile: () => [from: string, to: string]): Promise<string> {
  const { to, following } = await workspace.exclusively(() => {
    const [from, to] = moveFile();
    if (from === to) return { to };
    logMove(workspace, from, to);
    // Queued before anyone can read the file under its new id.
    return { to, following: versions.move(from, to) };
  });
  await following;
  return to;
}

/** The endings, such as `@published`, with which teams and test sets name this persona. */
function pinsOf({ workspace, personas }: Parts, id: string): string[] {
  const files = ["teams", "suites"].flatMap((folder) => workspace.list(folder).map((name) => `${folder}/${name}`));
  const texts = files.filter((file) => /\.ya?ml$/i.test(file)).map((file) => textOf(workspace, file));
  const endings = new Set(texts.flatMap((text) => text.match(/@\w+/g) ?? []));
  const isNamed = (name: string): boolean => texts.some((text) => foldName(text).includes(foldName(name)));
  return [...endings].filter((end) => splitReference(id + end) && isNamed(id + end) && personas.referenceIn(id + end));
}

/** The id follows the name, except that of SOUL.md. */
export async function renamePersona(parts: Parts, id: string, name: string): Promise<StoredPersona> {
  const { workspace, personas } = parts;
  const renamed = await move(parts, () => {
    personas.refuseReference(id);
    const { source, version } = personas.read(id);
    const isOwn = (other: string): boolean => foldName(other) === foldName(id);
    const next = personaFile(id) === SOUL_FILE ? id : personas.freeId(name, isOwn);
    personas.checkAndWrite(id, withName(source, name), version);
    if (isOwn(next)) return [id, id];
    for (const pin of ["", ...pinsOf(parts, id)])
      for (const [file, text] of referencesTo(workspace, id + pin, next + pin)) workspace.write(file, text);
    workspace.move(personaFile(id), personaFile(next));
    return [id, next];
  });
  return personas.read(renamed);
}

/** Returns the receipt that brings it back. */
export async function deletePersona(parts: Parts, id: string): Promise<string> {
  let receipt = "";
  await move(parts, () => {
    parts.personas.refuseReference(id);
    receipt = parts.workspace.remove(personaFile(id));
    return [id, shelfOf(id, receipt)];
  });
  return receipt;
}

/** Where the id has been taken since, `beside` gives it the next free one. */
export async function undeletePersona(
  parts: Parts,
  id: string,
  { receipt, beside }: { receipt: string; beside?: boolean },
): Promise<{ id: string }> {
  const { workspace, personas } = parts;
  const restored = await move(parts, () => {
    const next = beside && personas.ids().map(foldName).includes(foldName(id)) ? personas.freeId(id) : id;
    workspace.undoRemove(personaFile(id), receipt, personaFile(next));
    return [shelfOf(id, receipt), next];
  });
  return { id: restored };
}

function inTrash(workspace: Workspace): { id: string; receipt: string; file: string }[] {
  return workspace
    .listRemoved("personas")
    .flatMap(({ name, ...place }) => (/\.md$/i.test(name) ? { id: name.slice(0, -".md".length), ...place } : []));
}

function textOf(workspace: Workspace, file: string): string {
  try {
    return workspace.read(file)?.text ?? "";
  } catch {
    // It is listed by its id, and can be restored as it is.
    return "";
  }
}

/** Newest first. */
export async function listDeleted({ workspace }: Parts): Promise<DeletedPersona[]> {
  const deleted: DeletedPersona[] = [];
  for (const { id, receipt, file } of inTrash(workspace)) {
    const { name, description = "", avatar = null } = parsePersona(textOf(workspace, file)).settings;
    deleted.push({ id, name: name || id, description, avatar, receipt, deletedAt: Number.parseInt(receipt, 10) });
    await nextTurn();
  }
  return deleted;
}

/** Takes receipts, so that what another tab deleted a moment ago does not go unseen. */
export async function emptyTrash({ workspace, versions }: Parts, receipts: readonly string[]): Promise<void> {
  const { gone, left } = await workspace.exclusively(() => {
    const all = inTrash(workspace);
    const gone = all.filter(({ receipt }) => receipts.includes(receipt));
    for (const { receipt } of gone) workspace.purge(receipt);
    return { gone, left: all.length - gone.length };
  });
  const shelves = new Set(gone.map(({ id, receipt }) => shelfOf(id, receipt)));
  // With the last one goes what was left by files that were deleted on disk.
  await versions.forget((shelf) => left === 0 || shelves.has(shelf));
}
