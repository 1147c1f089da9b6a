/** Past a limit, text is shown in full but unformatted. Lengths are in UTF-16 units. */
export const LIMITS = {
  textLength: 100_000,
  lines: 5_000,
  lineLength: 10_000,
  /** Lists and quotes inside one another. */
  nesting: 8,
  tableColumns: 40,
  paragraphLength: 20_000,
  /** Emphasis, link and code marks in one paragraph: matching them takes quadratic time. */
  paragraphMarks: 600,
  formulaLength: 4_000,
  /** One stretch of code that is highlighted at once. */
  highlightLength: 8_000,
} as const;

/** How much of the text is formatted: all of it, or the lines before the first that passes a limit. */
export function formattedLength(text: string): number {
  let start = 0;
  for (let line = 0; line < LIMITS.lines; line++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (end - start > LIMITS.lineLength || end > LIMITS.textLength) break;
    if (end === text.length) return end;
    start = end;
  }
  return start;
}

export function isParagraphTooComplex(text: string): boolean {
  return text.length > LIMITS.paragraphLength || (text.match(/[*_~`[<]/g)?.length ?? 0) > LIMITS.paragraphMarks;
}
