import type { TokenizerExtension } from "marked";

export interface Formula {
  /** The source with its delimiters, shown when the TeX cannot be typeset. */
  raw: string;
  tex: string;
  display: boolean;
}

const BRACKETED = /^(?:\\\(((?:(?!\\\()[^`])+?)\\\)|\\\[((?:\\\\|(?!\\\[|\\\\)[^`])+?)\\\]|\$\$([^`]+?)\$\$)/;
const DOLLARS = /^\$((?:\\.|[^\\$`\n])+)\$(?!(?!th\b)[A-Za-z\d])/;
const CHINESE = /[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]/;

/** Tells `$x^2$` from the words between two prices. */
function looksLikeTex(body: string): boolean {
  if (CHINESE.test(body) && !/[\\_^=]/.test(body)) return false;
  const padded = body.startsWith(" ");
  return padded === body.endsWith(" ") && (!padded || /[\\^_=]/.test(body));
}

/** The formula at the very start of `source`, if there is one. */
export function matchFormula(source: string): Formula | undefined {
  const bracketed = BRACKETED.exec(source);
  if (bracketed) {
    const [raw, inline, square, dollars] = bracketed;
    const isEscapedCitation = square !== undefined && /^\d+$/.test(square);
    return isEscapedCitation ? undefined : { raw, tex: inline ?? square ?? dollars ?? "", display: !inline };
  }
  const [raw, tex] = DOLLARS.exec(source) ?? [];
  return raw && tex && looksLikeTex(tex) ? { raw, tex, display: false } : undefined;
}

export const inlineMath: TokenizerExtension = {
  name: "math",
  level: "inline",
  start: (source) => source.indexOf("$"),
  tokenizer(source) {
    const formula = matchFormula(source);
    return formula && { type: "math", raw: formula.raw, formula };
  },
};

export const MATH_FENCE_LINE = /\n {0,3}(?:\$\$|\\\[) *\n/;
const FENCE_OR_BLANK_LINE = /\n(?: {0,3}(\$\$|\\\[) *\n|[ \t]*\n)/;
const FENCED = /^ {0,3}(\$\$|\\\[) *(?=\n)([\s\S]*?)(?:(\$\$|\\\])|(?=\n[ \t]*\n)|$)/;

/** A delimiter alone on its line opens a block, so that `=` or `- b` in a formula is not read as Markdown. */
export const blockMath: TokenizerExtension = {
  name: "mathBlock",
  level: "block",
  start(source) {
    const next = FENCE_OR_BLANK_LINE.exec(source);
    return next?.[1] ? next.index + 1 : undefined;
  },
  tokenizer(source) {
    const [raw, , tex = "", closer] = FENCED.exec(source) ?? [];
    if (!raw) return undefined;
    return { type: "mathBlock", raw, formula: { raw, tex, display: true }, closed: closer !== undefined };
  },
};
