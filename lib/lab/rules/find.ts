import { parsePersona } from "@/lib/persona/format";
import { outlineOf } from "@/lib/persona/outline";
import { type Span, sentencesIn } from "@/lib/text/sentences";

/** A list item or a sentence of a persona's body. Its text is the file's own, from `from` to `to`. */
export interface Rule extends Span {
  text: string;
  /** In the whole file, from 1. */
  line: number;
  /** What it stands under, which can give a bare item its sense: a heading, or a line that ends in a colon. */
  under: string;
}

const QUOTE = /^[ \t\u3000]*(?:>[ \t]*)*/;
const BULLET =
  /^(?:[-*+][ \t\u3000]+|[•·・●]\s*|-(?=\p{Script=Han})|\d{1,3}[.)][ \t]+|\d{1,3}[.)](?=\p{Script=Han})|\d{1,3}[、．）]\s*|[（(]\d{1,3}[)）]\s*)(?:\[[ xX]\]\s+)?/u;
const SAYS_SOMETHING = /[\p{L}\p{N}\p{Extended_Pictographic}]/u;
/** A line this long with no mark at its end was wrapped, and goes on in the next. */
const WRAPPED = 60;

interface Passage extends Span {
  isWhole: boolean;
  indent: number;
}

function goesOn(last: Passage, previous: string, text: string, indent: number): boolean {
  if (last.isWhole && indent > last.indent) return true;
  if (/[.!?:。！？：]["”*_)]*$/.test(previous) || /^[^\s:：]{1,30}[:：]/.test(text) || /^[|<]/.test(text)) return false;
  return /[,，、]$/.test(previous) || (previous.length >= WRAPPED && !/^[|<]/.test(previous));
}

/** The items, table rows and paragraphs under one heading, without code and comments. */
function passagesIn(block: string, start: number, hasHeading: boolean): Passage[] {
  const passages: Passage[] = [];
  let [fence, inComment, previous] = ["", false, ""];
  for (const { 0: line, index } of block.matchAll(/^.*$/gm)) {
    const indent = QUOTE.exec(line)?.[0].length ?? 0;
    const text = line.slice(indent).trimEnd();
    const [, marks, rest = ""] = /^(`{3,}|~{3,})(.*)/.exec(text) ?? [];
    const wasHidden = fence || inComment || text.startsWith("<!--");
    if (fence) fence = marks?.startsWith(fence) && !rest.trim() ? "" : fence;
    else if (marks && !inComment && !rest.includes("`")) fence = marks;
    else if (wasHidden) inComment = !text.includes("-->");
    const bullet = BULLET.exec(text)?.[0] ?? "";
    if (wasHidden || fence || (hasHeading && index === 0) || !SAYS_SOMETHING.test(text.slice(bullet.length))) {
      previous = "";
      continue;
    }
    const [from, last] = [start + index + indent, passages.at(-1)];
    if (last && previous && !bullet && goesOn(last, previous, text, indent)) last.to = from + text.length;
    else {
      const isWhole = Boolean(bullet) || text.startsWith("|");
      passages.push({ from: from + bullet.length, to: from + text.length, isWhole, indent });
    }
    previous = text;
  }
  return passages;
}

/** `source` is a whole file with \n for its line breaks. A section that is switched off is not sent, and has no rules. */
export function findRules(source: string): Rule[] {
  const lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
  const rules: Rule[] = [];
  for (const { on, title, level, text: block, line: firstLine } of outlineOf(source, parsePersona(source))) {
    let [line, lead] = [firstLine, ""];
    for (const passage of on ? passagesIn(block, lineStarts[firstLine - 1] ?? 0, level > 0) : []) {
      const whole = source.slice(passage.from, passage.to);
      if (!passage.isWhole) lead = "";
      for (const span of passage.isWhole ? [{ from: 0, to: whole.length }] : sentencesIn(whole)) {
        const [from, to] = [passage.from + span.from, passage.from + span.to];
        while ((lineStarts[line] ?? Number.POSITIVE_INFINITY) <= from) line++;
        const text = source.slice(from, to);
        if (SAYS_SOMETHING.test(text)) rules.push({ text, line, from, to, under: lead || title });
        if (!passage.isWhole && /[:：][*_]*$/.test(text)) lead = text;
      }
    }
  }
  return rules;
}

/** As a test names it, and as it is shown. */
export const onOneLine = (text: string): string => text.replace(/\s*\n[\s>]*/g, " ");

/** Takes out one rule, with its bullet and its line where nothing else stands there. */
export function withoutRule(source: string, { from, to }: Span): string {
  const start = source.lastIndexOf("\n", from - 1) + 1;
  const end = source.includes("\n", to) ? source.indexOf("\n", to) : source.length;
  const isFirst = !source.slice(start, from).replace(QUOTE, "").replace(BULLET, "");
  const after = source.slice(to, end).trimStart();
  if (after) return source.slice(0, from) + source.slice(end - after.length);
  if (!isFirst) return source.slice(0, from).trimEnd() + source.slice(end);
  const [above, below] = [source.slice(0, start), source.slice(end + 1)];
  if (!below) return above.replace(/\n+$/, "\n");
  return above + (above.endsWith("\n\n") || !above ? below.replace(/^\n/, "") : below);
}

/** Adds a rule at the end, as one more item where the text ends with a list. */
export function withRule(source: string, text: string): string {
  const kept = source.trimEnd();
  const bullet = /^[-*+] /.exec(kept.slice(kept.lastIndexOf("\n") + 1))?.[0];
  const added = `${kept}\n${bullet ?? "\n- "}${onOneLine(text)}\n`;
  // Under a section that is switched off, or in code that was left open, it would not be a rule.
  if (findRules(added).at(-1)?.to === added.length - 1) return added;
  return `${kept}\n\n## ${/\p{Script=Han}/u.test(text) ? "其他规则" : "More rules"}\n- ${onOneLine(text)}\n`;
}
