import { readCsv } from "@/lib/text/csv";
import type { Bilingual } from "@/lib/text/locale";
import { type Found, MAX_PERSONAS } from "./types";
import { badImport, noteOn, tooManyPersonas } from "./values";

const COLUMNS = { act: ["act", "name", "title", "角色", "名称"], prompt: ["prompt", "提示词"] };

const HALF_HEADER = /^(?=.*[,;\t])(?:"?\w+"?[,;\t])*"?(?:act|prompt)"?(?:[,;\t]"?\w+"?)*\n/i;

const FIRST_REQUEST =
  /(?<=[.!?"”)}] {1,3}|\n)my first (?:\w+ ){0,2}?\w+(?: (?:is|are|will be)\b[:,]?|:| –)\s*([^\n]+)$/i;

/** A closing 'My first request is "…"' is a sample user turn, so it becomes a starter. */
function toFound(name: string, prompt: string): Found {
  const match = FIRST_REQUEST.exec(prompt);
  const request = match?.[1] ?? "";
  const inner = request.replace(/^["“']|["”]+\.?$/g, "");
  const isQuoted = /^["“].*["”]\.?$/.test(request);
  // Where more follows the request, it may be an instruction, so all of it stays.
  const isUnclear = /["“”]|^'/.test(inner) || (!isQuoted && /[.!?]\s+\S|^(to|about) /.test(inner));
  const starter = isUnclear ? "" : request.startsWith("'") ? inner.replace(/'\.?$/, "") : inner;
  if (!match || !starter.trim()) return { name, body: `${prompt}\n`, front: {}, leftOut: [] };
  return {
    name,
    body: `${prompt.slice(0, match.index).trimEnd()}\n`,
    front: { starters: [starter.trim()] },
    leftOut: [["The closing first request, which is now a starter question", "结尾的“第一个请求”，已改为开场问题"]],
  };
}

export function readPromptsCsv(text: string): { found: Found[]; leftOut: Bilingual[] } | null {
  const table = readCsv(text, COLUMNS, ["act", "prompt"], MAX_PERSONAS);
  if (table?.isCut) throw tooManyPersonas();
  if (!table && HALF_HEADER.test(text.trimStart())) {
    throw badImport([
      'This table needs an "act" and a "prompt" column. Add the missing one to its first row.',
      "这张表需要“act”和“prompt”两列。请在首行补上缺少的一列。",
    ]);
  }
  if (!table) return null;
  const found: Found[] = [];
  const incomplete: string[] = [];
  for (const { line, cells } of table.rows) {
    if (cells.act.trim() && cells.prompt.trim()) found.push(toFound(cells.act, cells.prompt.trim()));
    else incomplete.push(String(line));
  }
  const leftOut = [
    ...noteOn(table.otherColumns, ["Columns", "列"]),
    ...noteOn(table.badLines.map(String), [
      "Rows with an open quote or too many cells, by line",
      "引号未闭合或单元格过多的行",
    ]),
    ...noteOn(incomplete, ["Rows without a name or a prompt, by line", "缺少名称或提示词的行"]),
  ];
  return { found, leftOut };
}
