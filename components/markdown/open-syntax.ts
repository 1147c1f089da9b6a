import { withoutOpenTag } from "./details-syntax";
import { matchFormula } from "./math-syntax";

/** How much text may be held back in the hope that a formula or link closes. */
const HELD_LENGTH = 300;
const MARKS_ONLY = /^[\s\-=*_`~#>+|:$\\[\]]*$|^\s*\d+[.)]? ?$|^\s*[-*+] \[[xX]\]? ?$|^ *\[\^[^\s\]]*\]?$/;

/** Drops a last line that has only marks so far: "-" could become a bullet, a rule or a heading's underline. */
export function withoutUndecidedLine(growing: string): string {
  const text = withoutOpenTag(growing);
  const start = text.lastIndexOf("\n") + 1;
  const line = text.slice(start);
  return line.length <= HELD_LENGTH && MARKS_ONLY.test(line) ? text.slice(0, start) : text;
}

/** Drops what will be a table's head once its row of dashes arrives. */
export function withoutTableHead(paragraph: string): string {
  return paragraph.replace(/(?:^|\n)\|.*(?:\n[|:\- ]*)?$/, "");
}

function trackEmphasis(open: string[], mark: string, before: string, after: string): void {
  const sameKind = open.findLastIndex((opener) => opener[0] === mark[0]);
  const opener = open[sameKind];
  if (opener && /\S/.test(before) && (mark.length >= opener.length || opener.length === 3)) {
    if (mark[0] === "_" && /\w/.test(after)) return;
    const left = open.splice(sameKind)[0]?.slice(mark.length);
    if (left) open.push(left);
    else if (mark.length > opener.length && open.at(-1)?.[0] === mark[0]) open.pop();
  } else if (/\S/.test(after) && !/[A-Za-z\d]/.test(before)) open.push(mark);
}

function close(text: string, open: string[]): string {
  return text.trimEnd() + open.toReversed().join("");
}

function mendLine(line: string): string {
  const open: string[] = [];
  const marks = /\\.|`+|\$|\*{1,3}|_{1,3}|~~|!?\[/g;
  for (let match = marks.exec(line); match; match = marks.exec(line)) {
    const [mark] = match;
    const head = line.slice(0, match.index);
    const rest = line.slice(marks.lastIndex);
    const mayHold = rest.length < HELD_LENGTH;
    if (mark[0] === "`") {
      const end = rest.indexOf(mark);
      if (end < 0) {
        const code = rest.replace(/`+$/, "");
        return code.trim() ? close(head + mark + code + mark, open) : mendLine(head);
      }
      marks.lastIndex += end + mark.length;
    } else if (mark === "$" || mark === "\\(" || mark === "\\[") {
      const formula = matchFormula(mark + rest);
      const opensFormula = mark === "$" ? /^(?:$|[$\\]|[A-Za-z](?![A-Za-z]))/.test(rest) : !rest.includes("\\]");
      if (formula) marks.lastIndex = match.index + formula.raw.length;
      else if (opensFormula && mayHold) return mendLine(head);
    } else if (mark.endsWith("[") && (rest === "" || rest.startsWith("^"))) {
      // What may be a footnote's mention is drawn once it has closed.
      if (/^[^\s\]]{0,41}$/.test(rest)) return mendLine(head + mark.slice(0, -1));
    } else if (mark.endsWith("[")) {
      const label = /^([^[\]]*)(?:\](?:\([^)\s]*)?)?$/.exec(rest)?.[1];
      if (label !== undefined && mayHold && !/\w/.test(head.slice(-1))) return mendLine(head + label);
    } else if (mark[0] !== "\\") trackEmphasis(open, mark, head.slice(-1), rest.slice(0, 1));
  }
  // Marks at the very end may be half of a closer, or open something that is still empty.
  const bare = line.replace(/(?<!\\)[*_~\\]{1,6}\s?$/, "");
  return bare === line ? close(line, open) : mendLine(bare);
}

/** Closes or hides the syntax left open at the end of a streaming paragraph, so that no marks flash. */
export function mendOpenSyntax(text: string): string {
  const start = text.lastIndexOf("\n") + 1;
  return text.slice(0, start) + mendLine(text.slice(start));
}
