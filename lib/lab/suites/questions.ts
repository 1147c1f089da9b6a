import { AppError } from "@/lib/errors";
import { readCsv } from "@/lib/text/csv";
import { decodeText } from "@/lib/text/decode";
import { MAX_TESTS } from "./parse";

const COLUMNS = { question: ["question", "questions", "prompt", "input", "query", "问题", "提问", "题目"] };
const LIST_MARK = /^\s*(?:[-*•·]\s+|[（(]?\d{1,4}(?:[.)]\s+|[、）．]\s*))/;

const refuse = (english: string, chinese: string): AppError => new AppError("bad_questions", 422, [english, chinese]);

/** From a CSV's question column, or else one from each line. */
export function readQuestions(bytes: Uint8Array): string[] {
  const text = decodeText(bytes);
  if (text === null) throw refuse("That file is not text. Save it as CSV.", "这不是文本文件，请另存为 CSV。");
  const table = readCsv(text, COLUMNS, ["question"]);
  // In a single column, an unquoted comma is part of the question.
  const isList = !table || (table.otherColumns.length === 0 && table.badLines.length > 0);
  const [bad] = isList ? [] : table.badLines;
  if (bad)
    throw refuse(
      `Line ${bad} has more cells than the header. Put its text in quotes.`,
      `第 ${bad} 行的单元格比表头多，请给文字加上引号。`,
    );
  const lines = text.split("\n").filter((line) => !COLUMNS.question.includes(line.trim().toLowerCase()));
  const found = isList
    ? lines.map((line) => line.replace(LIST_MARK, ""))
    : table.rows.map(({ cells }) => cells.question);
  const questions = [...new Set(found.map((question) => question.trim()).filter(Boolean))];
  if (questions.length > MAX_TESTS)
    throw refuse(
      `A suite holds ${MAX_TESTS} questions. Split the list.`,
      `一个测试集最多 ${MAX_TESTS} 个问题，请拆分。`,
    );
  return questions;
}
