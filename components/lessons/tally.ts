import type { Cell } from "./experiments";

export type Mark = "pass" | "fail" | "open";

/** Absent until the server has checked the reply. */
export function markOf({ marks }: Cell): Mark | undefined {
  if (!marks) return undefined;
  return marks.includes(false) ? "fail" : marks.includes(null) ? "open" : "pass";
}

export function countMarks(cells: readonly Cell[]): Record<Mark, number> {
  const count = (mark: Mark): number => cells.filter((cell) => markOf(cell) === mark).length;
  return { pass: count("pass"), fail: count("fail"), open: count("open") };
}

/** The cells are those of each round in turn. */
export const cellsOfColumn = (cells: readonly Cell[], column: number, width: number): Cell[] =>
  cells.filter((_, at) => at % width === column);
