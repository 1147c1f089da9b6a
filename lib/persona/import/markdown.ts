import { splitAtHeadings } from "@/lib/prompt/headings";
import { readFront } from "./front-matter";
import type { Found } from "./types";
import { badImport, textOf } from "./values";

const NOT_A_NAME =
  /^(\[.*\]|soul|identity|persona(lity)?|role|system( prompt)?|instructions|about me|who (you are|i am|am i)\??|灵魂|身份|角色|人设|你是谁|我是谁)$|soul\.md/i;

const NAMED_IN_PROSE = [
  /^[-* \t]*(?:name|名字|名称|姓名)\**[ \t]*[:：][* \t]*([^\s*_([（][^\n*]{0,39})$/im,
  /(?:[Yy]our|[Mm]y) name is \**(\p{Lu}[\p{L}\d-]*(?: \p{Lu}[\p{L}\d-]*){0,2})/u,
  /(?:你的名字[是叫]|我叫|你叫)[ *“「]*([\p{L}\d·-]{1,12})(?=[*”」，。,.\s])/u,
  /^(?:You are|I am|你是|我是) ?\*\*([^*\n]{1,30})\*\*/m,
  /^(?:You are|I am) ([\p{L}\d-]{2,30})(?: \p{Extended_Pictographic})?, (?:an?|the) /mu,
];

/** The document's one title, unless that only says what kind of file this is. */
function titleOf(body: string): string {
  const [title, ...others] = splitAtHeadings(body).filter(({ level }) => level === 1);
  if (!title || others.length > 0) return "";
  const name = title.title.replace(/^[^\p{L}\p{N}[]+|[*_`]/gu, "").replace(/^soul(?:\.md)?\s*[-–—:：·|]\s*/i, "");
  return NOT_A_NAME.test(name.trim()) ? "" : name;
}

export function readMarkdown(text: string): Found {
  const { front, body, problem, cut } = readFront(text);
  if (problem) {
    throw badImport([
      `Line ${problem.line}, in the settings block (between --- at the top): ${problem.text[0]}. Mend that line, and import again.`,
      `设置区（开头两行 --- 之间）第 ${problem.line} 行：${problem.text[1]}。请改正后重新导入。`,
    ]);
  }
  // The front matter is written afresh, so this is the last chance to say what YAML cut from it.
  const leftOut = cut.map(({ text }) => text);
  const { summary, ...rest } = front;
  const inProse = NAMED_IN_PROSE.map((pattern) => pattern.exec(body)?.[1]).find(Boolean);
  const name = textOf(front.name) || titleOf(body) || inProse || "";
  return { name, body, front: front.description ? front : { ...rest, description: summary }, leftOut };
}
