import { AppError } from "@/lib/errors";
import { PUBLISHED, splitReference } from "@/lib/persona/reference";
import type { Release } from "@/lib/persona/release";
import { foldName } from "@/lib/workspace/files";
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

async function publishedAs({ db }: Services, name: string, id: string): Promise<Pinned> {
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
  const reference = splitReference(name);
  if (!reference || personas.ids().some((id) => foldName(id) === foldName(name))) return undefined;
  const renamed = personas.currentId(reference.id);
  const id = personas.ids().find((own) => foldName(own) === foldName(renamed)) ?? renamed;
  // A student's services hold no publication.
  if (reference.pin === PUBLISHED && !services.isFenced) return publishedAs(services, name, id);
  // The file's present text is a version too, once it has been read.
  if (personas.ids().includes(id)) personas.read(id);
  const past = await versions.find(id, reference.pin);
  if (past) return { id, source: past.source };
  throw missing(name, [
    `"${id}" has no version ${reference.pin}. Choose one from its history, or use "${id}".`,
    `“${id}”没有 ${reference.pin} 这个版本。请从历史记录中选择，或改用“${id}”。`,
  ]);
}

/** Turns a reference in `persona` into the text and the surroundings that it names. */
export async function withPinned(services: Services, input: TurnInput): Promise<[Services, TurnInput]> {
  const pinned = !services.release && !input.exact && input.persona && (await findPinned(services, input.persona));
  if (!pinned) return [services, input];
  if (input.source !== undefined) return [services, { ...input, persona: pinned.id }];
  if (pinned.release) return asReleased(services, input, pinned.release);
  return [services, { ...input, persona: pinned.id, source: pinned.source, isPast: true }];
}
