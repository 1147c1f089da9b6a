import type { Tokens } from "marked";
import { LIMITS } from "./limits";
import { matchFormula } from "./math-syntax";

/** The length of the code span or formula that `source` starts with, or 0. */
function spanLength(source: string): number {
  const ticks = /^`+/.exec(source)?.[0];
  if (!ticks) return matchFormula(source)?.raw.length ?? 0;
  return Math.max(0, source.indexOf(ticks, ticks.length)) + ticks.length;
}

function splitAtBars(line: string, sparesSpans: boolean): string[] {
  const cells: string[] = [];
  const marks = /\\.|[|`$]/g;
  let start = 0;
  for (let match = marks.exec(line); match; match = marks.exec(line)) {
    if (match[0] === "|") {
      cells.push(line.slice(start, match.index));
      start = marks.lastIndex;
    } else if (sparesSpans) {
      marks.lastIndex = Math.max(marks.lastIndex, match.index + spanLength(line.slice(match.index)));
    }
  }
  cells.push(line.slice(start));
  return cells.slice(cells[0]?.trim() ? 0 : 1, cells.at(-1)?.trim() ? undefined : -1);
}

/** Models seldom escape a bar in code or a formula. It divides cells only where the row comes out even that way. */
function cellsOf(line: string, columns: number): string[] {
  const plain = splitAtBars(line, false);
  return plain.length === columns ? plain : splitAtBars(line, true);
}

function toRow(cells: string[], columns: number): Tokens.TableCell[] {
  // GitHub drops the cells that have no column. Here they stay, in the last one.
  const fitted = cells.length > columns ? [...cells.slice(0, columns - 1), cells.slice(columns - 1).join("|")] : cells;
  return fitted.map((cell) => ({ text: cell.trim().replaceAll("\\|", "|"), tokens: [], header: false, align: null }));
}

function alignOf(dashes: string): Tokens.TableCell["align"] {
  if (dashes.endsWith(":")) return dashes.startsWith(":") ? "center" : "right";
  return dashes.startsWith(":") ? "left" : null;
}

/** The table that `source` starts with. `extent` is marked's rule for where one begins and ends. */
export function readTable(source: string, extent: RegExp): Tokens.Table | undefined {
  const [whole, head = "", delimiter = "", body = ""] = extent.exec(source) ?? [];
  const align = delimiter.match(/:?-+:?/g)?.map(alignOf) ?? [];
  const columns = align.length;
  if (!whole || !/[:|]/.test(delimiter) || columns > LIMITS.tableColumns) return undefined;
  const header = cellsOf(head, columns);
  if (header.length !== columns) return undefined;
  const lines = body.split("\n").filter((line) => line.trim());
  const rows = lines.map((line) => toRow(cellsOf(line, columns), columns));
  return { type: "table", raw: whole.replace(/\n+$/, ""), align, header: toRow(header, columns), rows };
}
