import type { TokenizerExtension } from "marked";

/** `2*3`, `(a+b)*c`, `x**2` and `3米*4米`. The lookbehind needs the character before the star. */
const OPERATOR = /(?<=[A-Za-z\d)\]])(?:\*(?=[A-Za-z\d(])|\*\*(?=[\d(]))|(?<=\p{L})\*(?=\d)/uy;
/** The narrower set that cannot close emphasis either: in `*f*(x)` the star does. */
const INNER_OPERATOR =
  /(?<=[A-Za-z\d)])\*(?=[A-Za-z\d])|(?<=\p{L})\*(?=\d)|(?<=[\d)])\*(?=\()|(?<=[\da-z)])\*\*(?=\d)/gu;
/** `^_^`, `(*)`, `"*"` and `*.js`, read as an operator is. */
const SIGN = /(?<=[\^>;-])_(?=[\^<;-])|(?<=[("'])\*(?=[)^]|["'][\s),.])|\*(?=\.[a-z])/y;
const PYTHON_NAME = /^__(?:(?:init|main|name|file|all|str|repr|dict|class|doc|pycache)__|[a-z_]{1,30}__(?=\(|\.[a-z]))/;

/** Hides operators from the search for the end of an emphasis. */
export function maskOperators(source: string): string {
  return source.replace(INNER_OPERATOR, (stars) => "a".repeat(stars.length));
}

/** Stars and underscores that Markdown would take for emphasis, and drop, though they belong to a sum or a name. */
export const literalMarks: TokenizerExtension = {
  name: "literalMarks",
  level: "inline",
  tokenizer(source, tokens) {
    if (source[0] !== "*" && source[0] !== "_") return undefined;
    const around = (tokens.at(-1)?.raw.at(-1) ?? " ") + source.slice(0, 3);
    OPERATOR.lastIndex = SIGN.lastIndex = 1;
    const raw = (OPERATOR.exec(around) ?? SIGN.exec(around) ?? PYTHON_NAME.exec(source))?.[0];
    return raw ? { type: "text", raw, text: raw } : undefined;
  },
};
