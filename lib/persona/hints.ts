import type { Bilingual } from "@/lib/text/locale";
import { macrosAreOn } from "./edit-settings";
import type { ParsedPersona } from "./format";
import { guardsWithoutRule } from "./guards";
import { findRepeats } from "./likeness";
import { namedTools } from "./named-tools";
import { type OutlineEntry, outlineOf } from "./outline";

export interface Hint {
  kind: "changing" | "guard" | "macros" | "repeat" | "size" | "tool";
  line: number;
  text: Bilingual;
}

/** What a preview of the request says. */
export interface HintFacts {
  tools: readonly string[];
  tokens: number;
  contextTokens: number | null;
}

interface Line {
  line: number;
  text: string;
}

export const MAX_HINTS = 50;
const MAX_LINE_LENGTH = 2000;
const LARGE_SHARE = 0.25;

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
const MOMENT = [
  "\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[/.]\\d\\d?[/.]\\d{4}|\\d\\d?[:：]\\d\\d",
  `${MONTH} \\d{1,4}|\\d\\d?(?:st|nd|rd|th)? (?:of )?${MONTH}|(?:mon|tues|wednes|thurs|fri|satur|sun)day`,
  "\\d{4} ?年(?: ?\\d\\d? ?月)?(?: ?\\d\\d? ?[日号])?|\\d\\d? ?月 ?\\d\\d? ?[日号]|\\d\\d? ?点|(?:星期|周)[一二三四五六日天]|20\\d\\d\\b",
].join("|");
const NOW =
  "\\btoday(?:['’]s date)?|\\bcurrent (?:date and time|date|time|year)|\\bthe (?:date|time) (?:now|today)|\\bit is (?:now|currently)|今天的?(?:日期)?|今日|(?:当前|现在)的?(?:日期|时间)|现在";
const WRITTEN_IN = new RegExp(
  `(?<!(?:\\bif|\\bwhen) |如果|若)(?:${NOW})(?: is|[\\s*:：是为]){1,6}(?:the |[上下]午 ?)?(?:${MOMENT})`,
  "i",
);

/** Code shows things, and neither orders nor claims them. */
function proseOf(lines: readonly Line[]): Line[] {
  let inCode = false;
  return lines.filter(({ text }) => {
    const isFence = /^\s*(`{3,}[^`]*$|~{3})/.test(text);
    if (isFence) inCode = !inCode;
    return !isFence && !inCode;
  });
}

function macroHints(lines: readonly Line[], on: boolean): Hint[] {
  const pattern = on ? /\{\{\s*date\s*\}\}/i : /\{\{\s*(?:user|char|date)\s*\}\}/i;
  const found = lines.find(({ text }) => pattern.test(text));
  if (!found) return [];
  const macro = pattern.exec(found.text)?.[0];
  const changing: Bilingual = [
    `${macro} changes every day, so each morning the model must read all that follows afresh. The Environment add-on gives the date after your text.`,
    `${macro} 每天都变，模型每天都得把它后面的内容重读一遍。附加内容“环境”会在你的文本之后给出日期。`,
  ];
  const off: Bilingual = [
    `Placeholders are off, so the model reads ${macro} as typed. Switch them on under Add-ons.`,
    `占位符已关闭，模型读到的就是 ${macro} 这几个字符。请在“附加内容”中打开占位符。`,
  ];
  return [{ kind: on ? "changing" : "macros", line: found.line, text: on ? changing : off }];
}

function clockHints({ line, text }: Line): Hint[] {
  const claim = WRITTEN_IN.exec(text)?.[0];
  if (!claim) return [];
  const advice: Bilingual = [
    `“${claim}” goes stale, and after each update the model must read all that follows afresh. Switch on the Environment or Time of day add-on instead.`,
    `“${claim}”会过时，而且每次更新后，模型都得把后面的内容重读一遍。请改为打开附加内容“环境”或“当前时间”。`,
  ];
  return [{ kind: "changing", line, text: advice }];
}

function repeatHints(lines: readonly Line[]): Hint[] {
  // Headings, tables, placeholders, quotations and example dialogue repeat themselves by design.
  const rules = lines.filter(
    ({ text }) => !/^[\s*-]*(?:[[#|>"“「<]|(?:\{\{\w+\}\}|user|assistant|用户|助手)\**[:：])/i.test(text),
  );
  return findRepeats(rules).map(([{ line }, first]) => ({
    kind: "repeat",
    line,
    text: [
      `This says much the same as line ${first.line}, and both are paid for in every request. Keep one.`,
      `这一行与第 ${first.line} 行几乎相同，每次请求都要为两者付费。留一条即可。`,
    ],
  }));
}

function toolHints(lines: readonly Line[], tools: readonly string[]): Hint[] {
  const known = new Set(tools);
  return lines.flatMap(({ line, text }): Hint[] => {
    const missing = namedTools(text).filter((name) => !known.has(name));
    if (missing.length === 0) return [];
    for (const name of missing) known.add(name);
    const advice: Bilingual = [
      `This persona has no tool named ${missing.join(" or ")}, so the model may pretend to use it. Remove the mention.`,
      `这个人设没有名为 ${missing.join("、")} 的工具，模型可能会假装使用它。请删去这处提及。`,
    ];
    return [{ kind: "tool", line, text: advice }];
  });
}

function sizeHints(blocks: readonly OutlineEntry[], { tokens, contextTokens }: HintFacts): Hint[] {
  const [longest] = blocks.toSorted((a, b) => b.text.length - a.text.length);
  if (!longest || !contextTokens || tokens < contextTokens * LARGE_SHARE) return [];
  const share = Math.round((100 * tokens) / contextTokens);
  const text: Bilingual = [
    `The persona takes ${share}% of what this model can read at once (${tokens} of ${contextTokens} tokens), so old messages are left out sooner. Its longest section starts here.`,
    `人设占了这个模型一次可读内容的 ${share}%（${tokens} / ${contextTokens} token），较早的消息会更快不再发送。最长的章节从这里开始。`,
  ];
  return [{ kind: "size", line: longest.line, text }];
}

function guardHints(source: string, { settings }: ParsedPersona, blocks: readonly OutlineEntry[]): Hint[] {
  const strays = guardsWithoutRule(settings.guards, blocks.map(({ text }) => text).join("\n"));
  return strays.map(({ rule }) => ({
    kind: "guard",
    line:
      1 +
      Math.max(
        0,
        source.split("\n").findIndex((row) => /^\s*["']?guards\b/i.test(row)),
      ),
    text: [
      `A guard enforces “${rule}”, which the text no longer says. It still holds replies back. Update the guard, or remove it.`,
      `有个守卫在强制执行“${rule}”，但文本里已经没有这句话了。它仍会拦下回复。请更新或移除这个守卫。`,
    ],
  }));
}

/** In the order of their lines. Headings that are switched off are not sent, and get none. */
export function findHints(source: string, persona: ParsedPersona, facts: HintFacts): Hint[] {
  const blocks = outlineOf(source, persona).filter(({ on }) => on);
  const lines = blocks.flatMap(({ text, line }) =>
    text.split("\n").flatMap((row, index) => (row ? { line: line + index, text: row.slice(0, MAX_LINE_LENGTH) } : [])),
  );
  const prose = proseOf(lines);
  const macros = macrosAreOn(persona.settings);
  const hints = [
    ...guardHints(source, persona, blocks),
    ...sizeHints(blocks, facts),
    ...macroHints(macros ? lines : prose, macros),
    ...prose.flatMap(clockHints),
    ...toolHints(prose, facts.tools),
    ...repeatHints(prose),
  ];
  return hints.slice(0, MAX_HINTS).sort((a, b) => a.line - b.line);
}
