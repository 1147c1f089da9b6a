import "katex/dist/katex.min.css";
import katex from "katex";
import { LIMITS } from "./limits";

// A macro that doubles its argument exhausts memory long before KaTeX's own limit on expansions.
const DEFINES_MACRO = /\\(?:[gex]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![A-Za-z])/;

/** KaTeX's markup for a formula, or undefined where it cannot be typeset. */
export function typeset(tex: string, displayMode: boolean): string | undefined {
  if (tex.length > LIMITS.formulaLength || DEFINES_MACRO.test(tex)) return undefined;
  try {
    return katex.renderToString(tex, { displayMode, trust: false, strict: "ignore", maxSize: 20 });
  } catch {
    return undefined;
  }
}
