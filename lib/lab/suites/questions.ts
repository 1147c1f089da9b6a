import { AppError } from "@/lib/errors";
import { decodeText } from "@/lib/text/decode";
import type { Bilingual } from "@/lib/text/locale";
import type { SuiteTest } from "../suite-types";
import { toCheck } from "./assertion";
import { MAX_TESTS } from "./parse";
import { findQuestionColumn, QUESTION_HEADINGS } from "./question-column";
import { readTable, type TestTable, tooManyCells } from "./table";

const LIST_MARK = /^\s*(?:[-*•·]\s+|[（(]?\d{1,4}(?:[.)]\s+|[、）．]\s*))/;
/** Repeated questions count once, so a file may have more rows than a suite has tests. */
const MAX_ROWS = 10 * MAX_TESTS;

const refusal = ([english, chinese]: Bilingual): AppError =>
  new AppError("bad_questions", 422, [`${english[0]?.toUpperCase()}${english.slice(1)}.`, `${chinese}。`]);
const tooMany = (): AppError =>
  refusal([`a test set holds ${MAX_TESTS} questions. Split the list`, `一个测试集最多 ${MAX_TESTS} 个问题，请拆分`]);
const isHeading = (cell: string): boolean => cell.length <= 40 && !/[?？!！。]$/.test(cell) && !/^\d+$/.test(cell);

const isNamed = (headings: string[]): boolean => headings.some((name) => QUESTION_HEADINGS.includes(name));
const opensLikeProse = (text: string): boolean => /^[^\n]*(, |，)/.test(text.trimStart());

/** Sentences have commas too, so only text whose lines split alike is taken for a table. */
function isTable({ headings, rows, badLines, columns }: TestTable, text: string): boolean {
  // In a single column, an unquoted comma is part of the question.
  if (columns < 2) return isNamed(headings) && badLines.length === 0;
  if (isNamed(headings) || columns > headings.length) return true;
  const split = rows.filter(({ vars }) => Object.values(vars).filter(Boolean).length > 1).length;
  const isProse = !headings.every(isHeading) && opensLikeProse(text);
  return !isProse && split > (rows.length + badLines.length) / 2;
}

function fromTable(
  { headings, rows, badLines: [bad] }: TestTable,
  text: string,
  chosen: string | undefined,
): SuiteTest[] {
  const hasHeader = isNamed(headings) || headings.every(isHeading);
  const isSure = isNamed(headings) || (hasHeader && !opensLikeProse(text));
  const found = headings.length === 1 ? headings[0] : isSure ? findQuestionColumn(headings) : undefined;
  const column = chosen ?? found;
  if (column === undefined || !headings.includes(column)) {
    const asking: Bilingual = [
      `Which column holds the questions? Choose one of: ${headings.join(", ")}.`,
      `问题在哪一列？请从中选择：${headings.join("、")}。`,
    ];
    throw new AppError("question_column", 422, asking, { details: { columns: headings } });
  }
  if (bad) throw refusal(tooManyCells(bad));
  const tests = rows.map(({ line, vars, assert }) => {
    const values = Object.fromEntries(Object.entries(vars).map(([name, value]) => [name.toLowerCase(), value]));
    const refuse = ([english, chinese]: Bilingual): never => {
      throw refusal([`line ${line}: ${english}`, `第 ${line} 行：${chinese}`]);
    };
    return { question: vars[column] ?? "", checks: assert.map((one) => toCheck(one, values, refuse)) };
  });
  return hasHeader || column === found ? tests : [{ question: column, checks: [] }, ...tests];
}

function fromLines(text: string): SuiteTest[] {
  const lines = text.split("\n").filter((line) => !QUESTION_HEADINGS.includes(line.trim().toLowerCase()));
  return lines.map((line) => ({ question: line.replace(LIST_MARK, ""), checks: [] }));
}

/** From a CSV's question column, or else one from each line. `column` names it, and an empty one asks for lines. */
export function readQuestions(bytes: Uint8Array, column?: string): SuiteTest[] {
  const text = decodeText(bytes);
  if (text === null) throw refusal(["that file is not text. Save it as CSV", "这不是文本文件，请另存为 CSV"]);
  const table = column === "" ? undefined : readTable(text, MAX_ROWS);
  if (table && table.rows.length + table.badLines.length >= MAX_ROWS) throw tooMany();
  const tests = new Map<string, SuiteTest>();
  for (const test of table && (column || isTable(table, text)) ? fromTable(table, text, column) : fromLines(text)) {
    const question = test.question.trim();
    if (question) tests.set(question, { question, checks: [...(tests.get(question)?.checks ?? []), ...test.checks] });
  }
  if (tests.size > MAX_TESTS) throw tooMany();
  return [...tests.values()];
}
