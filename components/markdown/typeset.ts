import "katex/dist/katex.min.css";
import katex from "katex";
import { copyFormulas } from "./copy-formulas";
import { LIMITS } from "./limits";

// This module loads with the first formula.
globalThis.document?.addEventListener("copy", copyFormulas);

// A macro that doubles its argument exhausts memory long before KaTeX's own limit on expansions.
const DEFINES_MACRO = /\\(?:[gex]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![A-Za-z])/;

/** KaTeX's markup for a formula, or undefined where it cannot be typeset. */
export function typeset(tex: string, displayMode: boolean): string | undefined {
  if (tex.length > LIMITS.formulaLength || DEFINES_MACRO.test(tex)) return undefined;
  try {
    // To TeX a bare % hides the rest of the line, and a model means per cent.
    return katex.renderToString(
      tex.replace(/\\.|%/g, (mark) => (mark === "%" ? "\\%" : mark)),
      { displayMode, trust: false, strict: "ignore", maxSize: 20 },
    );
  } catch {
    return undefined;
  }
}
