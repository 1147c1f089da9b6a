/** A rename, a deletion (to a shelf) or a restoration (from one). No two have the same `at`. */
export interface PersonaMove {
  from: string;
  to: string;
  at: number;
}

export const SHELF_PREFIX = "deleted/";

const fold = (id: string): string => id.normalize("NFC").toLowerCase();

/**
 * Stands in for the id of a persona that has gone, so that its versions, memories and drafts wait for it and pass to
 * no other. No real id holds a slash.
 */
export function shelfOf(id: string, tag: string): string {
  return `${SHELF_PREFIX}${fold(id)}/${tag}`;
}

export function isShelf(id: string): boolean {
  return id.startsWith(SHELF_PREFIX);
}

/** Where these moves take the persona that had this id before them. */
export function after(moves: readonly PersonaMove[], id: string): string {
  return moves.reduce((at, { from, to }) => (fold(from) === fold(at) ? to : at), id);
}

/** The id of the persona that last left this one, unless it lies in the trash. */
export function whereIs(id: string, moves: readonly PersonaMove[]): string | undefined {
  const left = moves.findLastIndex(({ from }) => fold(from) === fold(id));
  const now = left < 0 ? undefined : after(moves.slice(left), id);
  return now && !isShelf(now) ? now : undefined;
}
