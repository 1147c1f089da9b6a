import type { Tokens } from "marked";

const OPENER = /^( {0,3})(`{3,}|~{3,}) *((?:markdown|mdx?)\b[^`\n]*)\n/i;
const FENCE = /^ {0,3}(`{3,}|~{3,}) *([^`]*)$/;

/**
 * A fence of Markdown, if `source` starts with one. Asked for a README, a model puts fences inside it without
 * lengthening the outer one. An inner fence is known by its language, and the next bare one closes that.
 */
export function readMarkdownFence(source: string): Tokens.Code | undefined {
  const [opener, indent = "", outer = "", lang = ""] = OPENER.exec(source) ?? [];
  if (!opener) return undefined;
  const margin = new RegExp(`^ {0,${indent.length}}`);
  const lines: string[] = [];
  let [end, isInside] = [opener.length, false];
  while (end < source.length) {
    const next = source.indexOf("\n", end) + 1 || source.length;
    const line = source.slice(end, next).replace(/\n$/, "");
    end = next;
    const [, fence, language] = FENCE.exec(line.trimEnd()) ?? [];
    if (fence?.startsWith(outer)) {
      if (!language && !isInside) break;
      isInside = Boolean(language);
    }
    lines.push(line.replace(margin, ""));
  }
  return { type: "code", raw: source.slice(0, end).replace(/\n$/, ""), lang: lang.trim(), text: lines.join("\n") };
}
