import { AppError, toAppError } from "@/lib/errors";
import type { StoredPersona } from "@/lib/persona/library";
import { toPersona } from "@/lib/persona/persona";
import { PUBLISHED, splitReference } from "@/lib/persona/reference";
import type { Release } from "@/lib/persona/release";
import { foldName } from "@/lib/workspace/files";
import { recall } from "./frozen";
import type { Services, TurnInput } from "./input";
import { asReleased, readRelease } from "./release";

/** What `ID@VERSION` or `ID@published` names. `id` is the persona's own, as it is now. */
export interface Pinned {
  id: string;
  source: string;
  release?: Release;
}

const missing = (name: string, text: readonly [string, string]): AppError =>
  new AppError("persona_missing", 404, text, { details: { persona: name, restorable: false } });

async function publishedAs({ db, versions }: Services, name: string, id: string): Promise<Pinned> {
  // A rename, or a new file under this id, may still be moving the publication.
  await versions.settled();
  const publications = db.selectFrom("publications").select(["id", "release"]);
  const row = await publications.where("persona", "=", foldName(id)).executeTakeFirst();
  const release = row?.release ? await readRelease(db, row.id, row.release) : undefined;
  if (release) return { id, source: release.source, release };
  throw missing(name, [
    `"${id}" is not published. Publish it, or use "${id}".`,
    `“${id}”没有发布。请先发布，或改用“${id}”。`,
  ]);
}

/** Undefined for a plain id, and for a persona whose id really holds an `@`. */
export async function findPinned(services: Services, name: string): Promise<Pinned | undefined> {
  const { personas, versions } = services;
  const reference = personas.referenceIn(name);
  if (!reference) return undefined;
  const { id, pin } = reference;
  // A student's services hold no publication.
  if (pin === PUBLISHED && !services.isFenced) return publishedAs(services, name, id);
  try {
    // The file's present text is a version too, once it has been read.
    personas.read(id);
  } catch (error) {
    // A file that is spoilt still has its past.
    if (!(error instanceof AppError)) throw error;
  }
  const past = await versions.find(id, pin);
  if (past) return { id, source: past.source };
  throw missing(name, [
    `"${id}" has no version ${pin}. Choose one from its history, or use "${id}".`,
    `“${id}”没有 ${pin} 这个版本。请从历史记录中选择，或改用“${id}”。`,
  ]);
}

/** A persona's file, or the text that a reference names. Either way `id` is the persona's own. */
export async function readNamed(
  services: Services,
  name: string,
  how: "read" | "load" = "load",
): Promise<StoredPersona & { pinned?: Pinned }> {
  const { personas } = services;
  const pinned = await findPinned(services, name);
  if (!pinned) return personas[how](name);
  const { id, source, release } = pinned;
  const persona = toPersona(source);
  return { ...persona, id, name: release?.name ?? personas.nameOf(persona, id), path: name, pinned };
}

/** Where a run keeps what a reference named when it began. */
export const pinnedKey = (name: string): string => `personas/${foldName(name)}`;

/** `findPinned`, or what a run has kept of it, whatever has been published or renamed since. */
export async function recallPinned(services: Services, name: string): Promise<Pinned | undefined> {
  const { frozen } = services;
  if (!frozen || !splitReference(name)) return findPinned(services, name);
  const key = pinnedKey(name);
  const isKept = key in frozen.texts || frozen.faults?.[key];
  const found = isKept ? undefined : await findPinned(services, name).catch(toAppError);
  // Null is kept for a plain id, which must not turn into a reference when its file goes.
  const kept = recall(frozen, key, () => {
    if (found instanceof AppError) throw found;
    return found ?? null;
  });
  return kept ?? undefined;
}

/** Turns a reference in `persona` into the text and the surroundings that it names. */
export async function withPinned(services: Services, input: TurnInput): Promise<[Services, TurnInput]> {
  const pinned = !services.release && !input.exact && input.persona && (await recallPinned(services, input.persona));
  if (!pinned) return [services, input];
  const { id, release } = pinned;
  const { source = pinned.source } = input;
  // A run brings each setup's text along, and a fix tries its edits in the release's surroundings.
  if (release && (services.frozen || input.source === undefined))
    return asReleased(services, input, { ...release, source });
  return [services, { ...input, persona: id, source, ...(input.source === undefined && { isPast: true }) }];
}
