import type { PersonaFile, PersonaSummary } from "./types";

export const PUBLISHED = "published";

const REFERENCE = /^(.+)@(published|[\da-f]{4,16})$/i;

/** Splits `ID@published` or `ID@VERSION`, where a version may be cut to its first four characters or more. */
export function splitReference(name: string): { id: string; pin: string } | undefined {
  const [, id, pin] = REFERENCE.exec(name) ?? [];
  return id && pin ? { id, pin: pin.toLowerCase() } : undefined;
}

export const publishedName = (id: string): string => `${id}@${PUBLISHED}`;

/** In the owner's list, a persona that is published comes with what its visitors get. */
export interface ListedPersona extends PersonaSummary {
  published?: PersonaSummary;
}

/** What reading an id gives. */
export interface NamedFile extends PersonaFile {
  /** Only for a reference: the persona whose text it is. */
  of?: string;
}
