import { readCsv } from "@/lib/text/csv";
import type { Bilingual } from "@/lib/text/locale";
import { type Assertion, fromExpected } from "./assertion";
import { QUESTION_HEADINGS } from "./question-column";

/** A CSV of tests, as promptfoo reads it: each column is a variable, and each `__expected` one a check. */
export interface TestTable {
  /** Of the variables. */
  headings: string[];
  rows: { line: number; vars: Record<string, string>; assert: Assertion[] }[];
  /** Where rows begin that have an open quote, or more cells than the header. */
  badLines: number[];
  /** With the special ones. */
  columns: number;
}

export const tooManyCells = (line: number): Bilingual => [
  `line ${line} has an open quote, or more cells than the header. Put its text in quotes`,
  `第 ${line} 行的引号没有闭合，或单元格比表头多。请给文字加上引号`,
];

/** The header is the first line, or one under a title that names the question. */
export function readTable(text: string, maxRows: number): TestTable {
  const headerWith = (names: string[]) => readCsv(text, { names }, names.length > 0 ? ["names"] : [], 0)?.otherColumns;
  const question = QUESTION_HEADINGS.find((name) => headerWith([name]));
  const header = question ? [question, ...(headerWith([question]) ?? [])] : (headerWith([]) ?? []);
  const table = readCsv(text, Object.fromEntries(header.map((name) => [name, [name]])), header, maxRows);
  const headings = header.filter((name) => !name.startsWith("__"));
  const expected = header.filter((name) => /^__expected/i.test(name));
  const rows = (table?.rows ?? []).map(({ line, cells }) => ({
    line,
    vars: Object.fromEntries(headings.map((name) => [name, cells[name] ?? ""])),
    assert: expected.flatMap((name) => (cells[name]?.trim() ? fromExpected(cells[name].trim()) : [])),
  }));
  return { headings, rows, badLines: table?.badLines ?? [], columns: header.length };
}
