import { PUBLISHED, splitReference } from "@/lib/persona/reference";
import { usePersonas } from "./personas";

export interface Reference {
  id: string;
  isPublished: boolean;
}

/** Undefined for a plain id, and for a persona whose id really holds an `@`. */
export function referenceIn(ids: readonly string[] | undefined, name?: string | null): Reference | undefined {
  const reference = name && !ids?.includes(name) ? splitReference(name) : undefined;
  if (!reference) return undefined;
  const isPublished = reference.pin === PUBLISHED;
  return isPublished || ids?.includes(reference.id) ? { id: reference.id, isPublished } : undefined;
}

export function useReference(name?: string | null): Reference | undefined {
  return referenceIn(
    usePersonas().data?.map(({ id }) => id),
    name,
  );
}
