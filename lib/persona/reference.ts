export const PUBLISHED = "published";

const REFERENCE = /^(.+)@(published|[\da-f]{4,16})$/i;

/** Splits `ID@published` or `ID@VERSION`, where a version may be cut to its first four characters or more. */
export function splitReference(name: string): { id: string; pin: string } | undefined {
  const [, id, pin] = REFERENCE.exec(name) ?? [];
  return id && pin ? { id, pin: pin.toLowerCase() } : undefined;
}
