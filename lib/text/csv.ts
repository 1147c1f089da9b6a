import { CsvError, type Info, parse } from "csv-parse/sync";
import { normaliseText } from "./decode";

const SEPARATORS = [",", ";", "\t", "|", "，"];
/** How many lines with text may stand above the header. */
export const MAX_TITLE_ROWS = 10;

export interface CsvTable<Column extends string> {
  /** Lines are counted from 1. A column that the file lacks gives empty cells. */
  rows: { line: number; cells: Record<Column, string> }[];
  /** Where rows begin that have an open quote, or more cells than the header. */
  badLines: number[];
  otherColumns: string[];
  /** Reading stopped at `maxRows`, with more to come. */
  isCut?: true;
}

/** The first record, or null when its quotes are wrong. */
function firstRecord(bytes: Buffer, delimiter: string, relaxed: boolean): { cells: string[]; size: number } | null {
  try {
    const options = { delimiter, record_delimiter: "\n", trim: true, relax_quotes: relaxed, info: true, to: 1 };
    const [first] = parse(bytes, options) as unknown as { record: string[]; info: Info }[];
    return { cells: first?.record ?? [], size: first?.info.bytes || bytes.length };
  } catch (error) {
    if (error instanceof CsvError) return null;
    throw error;
  }
}

/** Record by record, so that one broken row does not swallow those after it. */
function* records(lines: string[], from: number, separator: string): Generator<[number, string[] | undefined]> {
  const bytes = Buffer.from(lines.slice(from).join("\n"));
  for (let offset = 0, index = from; index < lines.length; ) {
    const line = lines[index] ?? "";
    // Spreadsheets end in thousands of rows that hold only separators.
    const hasText = line.replaceAll(separator, "").trim() !== "";
    const whole = hasText ? firstRecord(bytes.subarray(offset), separator, false) : null;
    if (hasText) yield [index + 1, (whole ?? firstRecord(Buffer.from(line), separator, true))?.cells];
    const end = offset + (whole?.size ?? 1);
    while (offset < end) offset += Buffer.byteLength(lines[index++] ?? "") + 1;
  }
}

function foldHeading(cell: string): string {
  return cell
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]+/g, "");
}

/**
 * Reads the table whose header has the `required` columns, each under any of its names in `columns`.
 * Null means that the text has no such header.
 */
export function readCsv<Column extends string>(
  text: string,
  columns: Record<Column, readonly string[]>,
  required: readonly NoInfer<Column>[],
  maxRows: number = Number.POSITIVE_INFINITY,
): CsvTable<Column> | null {
  const lines = normaliseText(text).split("\n");
  const keys = Object.keys(columns) as Column[];
  const filled = [...lines.keys()].filter((index) => /[^\s,;"]/.test(lines[index] ?? ""));
  for (const index of filled.slice(0, MAX_TITLE_ROWS + 1)) {
    const line = lines[index] ?? "";
    // A table inside Markdown is part of that document.
    if (/^\s*(```|~~~|\|)/.test(line)) return null;
    for (const separator of [...SEPARATORS.filter((mark) => line.includes(mark)), ","]) {
      const header = firstRecord(Buffer.from(line), separator, true)?.cells ?? [];
      const placeOf = (key: Column): number =>
        columns[key].map((name) => header.map(foldHeading).indexOf(foldHeading(name))).find((at) => at >= 0) ?? -1;
      if (required.some((key) => placeOf(key) < 0)) continue;

      const places = keys.map(placeOf);
      const otherColumns = header.filter((name, at) => name && !places.includes(at));
      const table: CsvTable<Column> = { rows: [], badLines: [], otherColumns };
      let count = 0;
      for (const [number, cells] of records(lines, index + 1, separator)) {
        if (++count > maxRows) return { ...table, isCut: true };
        if (!cells || cells.slice(header.length).some(Boolean)) table.badLines.push(number);
        else if (cells.some((cell) => cell.trim()) && cells.join() !== header.join()) {
          const entries = keys.map((key, at) => [key, cells[places[at] ?? -1] ?? ""]);
          table.rows.push({ line: number, cells: Object.fromEntries(entries) });
        }
      }
      return table;
    }
  }
  return null;
}
