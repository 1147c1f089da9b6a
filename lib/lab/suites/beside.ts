import path from "node:path";
import type { Bilingual } from "@/lib/text/locale";
import { parseYaml } from "@/lib/text/yaml";
import { type Refuse, runsCode } from "./assertion";
import { MAX_TESTS } from "./parse";
import type { SuiteFiles } from "./references";
import { remembering } from "./remember";
import { readTable, tooManyCells } from "./table";

const CODE = /\.([cm]?[jt]s|py|rb|sh)(:\w+)?$/i;
const parseTable = remembering((text) => readTable(text, MAX_TESTS + 1));
const inLine = (name: string, line: number): Bilingual => [`${name}, line ${line}`, `${name} 第 ${line} 行`];

/** `read` takes a path below the suite's folder, and gives undefined where there is no such file. */
export function filesBeside(read: (relative: string) => string | undefined): SuiteFiles {
  const known = new Map<string, string | undefined>();

  function text(name: string, refuse: Refuse): string {
    if (CODE.test(name)) refuse(runsCode(name));
    const relative = path.posix.normalize(name.replaceAll("\\", "/"));
    if (/[*?{]/.test(name)) refuse([`${name} is a pattern; name each file`, `${name} 是通配模式；请逐个写出文件名`]);
    if (name.includes(":") || /^\/|(^|\/)\./.test(relative))
      refuse([`${name} is not beside the test set; put a copy there`, `${name} 不在测试集旁边；请复制一份到那里`]);
    if (/\.(xlsx?|pdf|png|jpe?g|gif|webp)$/i.test(name))
      refuse([`${name} is not text; save it as CSV or plain text`, `${name} 不是文本；请另存为 CSV 或纯文本`]);
    if (!known.has(relative)) known.set(relative, read(relative));
    return (
      known.get(relative) ??
      refuse([`there is no ${name} beside the test set; put it there`, `测试集旁边没有 ${name}；请把它放到那里`])
    );
  }

  const within = (place: Bilingual, [english, chinese]: Bilingual): Bilingual => [
    `${place[0]}: ${english}`,
    `${place[1]}：${chinese}`,
  ];

  function parse(name: string, source: string, refuse: Refuse, offset = 0) {
    const parsed = parseYaml(source);
    return "problem" in parsed
      ? refuse(within(inLine(name, parsed.problem.line + offset), parsed.problem.text))
      : parsed;
  }

  return {
    text,
    data: (name, refuse) => parse(name, text(name, refuse), refuse).value,
    tests(name, refuse) {
      const source = text(name, refuse);
      if (/\.[ct]sv$/i.test(name)) {
        const { rows, badLines } = parseTable(name, source);
        if (badLines[0]) refuse(within([name, name], tooManyCells(badLines[0])));
        return rows.map(({ line, ...test }) => ({ test, place: inLine(name, line) }));
      }
      if (/\.jsonl$/i.test(name)) {
        const lines = [...source.split("\n").entries()].filter(([, line]) => line.trim()).slice(0, MAX_TESTS + 1);
        return lines.map(([at, line]) => ({ test: parse(name, line, refuse, at).value, place: inLine(name, at + 1) }));
      }
      if (!/\.(ya?ml|json)$/i.test(name))
        refuse([
          `tests are not read from ${name}; use CSV, YAML, JSON or JSONL`,
          `无法从 ${name} 读取测试；请使用 CSV、YAML、JSON 或 JSONL`,
        ]);
      const { value, lineOf } = parse(name, source, refuse);
      return [value ?? []].flat().map((test, at) => ({ test, place: inLine(name, lineOf([at])) }));
    },
  };
}
