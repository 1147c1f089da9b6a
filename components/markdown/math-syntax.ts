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

const PHRASE = /(?:^|\s)(?!(?:sin|cos|tan|log|exp|mod|max|min|gcd|lim|det)\b)\p{L}{3,}(?:[,.]?\s|(?<=\s\p{L}+)$)/u;

/** What lies between two prices, or two ratings such as ($) and ($$): a broken-off phrase, or words with no TeX. */
function isProse(body: string): boolean {
  if (/^[)/,;]|\($/.test(body)) return true;
  // The backslashes of C:\Users are no commands.
  return !/\\[A-Za-z]|[={]/.test(body.replace(/\b[A-Z]:\\\S*/g, "")) && PHRASE.test(body);
}

/** Tells `$x^2$` from the words between two prices. */
function looksLikeTex(body: string): boolean {
  if (isProse(body)) return false;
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
    if (dollars && isProse(dollars)) return undefined;
    return isEscapedCitation ? undefined : { raw, tex: inline ?? square ?? dollars ?? "", display: !inline };
  }
  const [raw, tex] = DOLLARS.exec(source) ?? [];
  return raw && tex && looksLikeTex(tex) ? { raw, tex, display: false } : undefined;
}

export const inlineMath: TokenizerExtension = {
  name: "math",
  level: "inline",
  start: (source) => source.indexOf("$"),
  tokenizer(source, tokens) {
    // After a number the sign is a currency, unless a command follows, as in 90$^\circ$.
    if (/^\$[^$\\^_]/.test(source) && /\d/.test(tokens.at(-1)?.raw.at(-1) ?? "")) return undefined;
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
