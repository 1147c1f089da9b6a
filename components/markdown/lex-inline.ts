import { Lexer, Marked, type Token, type TokenizerExtension } from "marked";
import markedCjkFriendly from "marked-cjk-friendly";
import { footnoteReference } from "./footnote-syntax";
import { literalMarks, maskOperators } from "./literal-marks";
import { inlineMath, matchFormula } from "./math-syntax";

/** Link definitions as label and address, in the order of the text. */
export type Definitions = readonly (readonly [label: string, href: string])[];

const BARE_URL = /^(?:https?:\/\/|www\.)[^\s<\u2014\u2018-\u201d\u2026\u3000-\u303f\uff01-\uff0f\uff1a-\uff20\uff5e]+/i;

/** Chinese puts no space after an address, so its punctuation has to end one. */
const bareUrl: TokenizerExtension = {
  name: "bareUrl",
  level: "inline",
  tokenizer(source) {
    const url = this.lexer.state.inLink ? undefined : BARE_URL.exec(source)?.[0];
    return url ? this.lexer.options.tokenizer?.url(url) : undefined;
  },
};

const { defaults: options } = new Marked(markedCjkFriendly(), {
  gfm: true,
  breaks: true,
  extensions: [inlineMath, bareUrl, literalMarks, footnoteReference],
  hooks: {
    // A star inside a formula must not close emphasis that began outside it.
    emStrongMask: (source) =>
      maskOperators(source).replace(/\$[^$\n]+\$/g, (span) =>
        matchFormula(span) ? span.replace(/[*_~]/g, "a") : span,
      ),
  },
  tokenizer: {
    tag(source) {
      const raw = /^<br ?\/?>/i.exec(source)?.[0];
      return raw ? { type: "html", raw, text: raw, inLink: false, inRawBlock: false, block: false } : undefined;
    },
    // One tilde is a range ("3~5 days") or a tone of voice far more often than a strike.
    del: (source) => (source.startsWith("~~") ? false : undefined),
  },
});

export function lexInline(text: string, definitions: Definitions): Token[] {
  const lexer = new Lexer(options);
  for (const [label, href] of definitions) {
    lexer.tokens.links[label.trim().replace(/\s+/g, " ").toLowerCase()] ??= { href };
  }
  try {
    return lexer.inlineTokens(text);
  } catch {
    // marked throws on text that it cannot get past, and the reply must stay readable.
    return [{ type: "text", raw: text, text }];
  }
}
