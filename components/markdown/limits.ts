/** Past a limit, text is shown in full but unformatted. Lengths are in UTF-16 units. */
export const LIMITS = {
  textLength: 100_000,
  lines: 5_000,
  lineLength: 10_000,
  /** Lists and quotes inside one another, and likewise `<details>`. */
  nesting: 8,
  tableColumns: 40,
  /** A longer paragraph is formatted line by line, so emphasis cannot span its lines. */
  paragraphLength: 2_000,
  /** Emphasis, link and code marks in one paragraph or line: matching them takes quadratic time. */
  marks: 300,
  /** Stars and underscores in the whole text. */
  emphasisMarks: 10_000,
  formulaLength: 4_000,
  /** One stretch of code that is highlighted at once. */
  highlightLength: 8_000,
  /** Past these, a diagram is shown as its source. */
  diagramLength: 20_000,
  diagramNodes: 300,
  diagramEdges: 500,
  diagramSeconds: 10,
} as const;

/** marked takes quadratic time over a run of 200 spaces, quote marks or closing brackets. */
const LONG_RUN = /[ \t>)]{200}/;

/** How much of the text is formatted: all of it, or the lines before the first that passes a limit. */
export function formattedLength(text: string): number {
  let start = 0;
  let emphasisMarks = 0;
  for (let count = 0; count < LIMITS.lines; count++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (end - start > LIMITS.lineLength || end > LIMITS.textLength) break;
    const line = text.slice(start, end);
    emphasisMarks += line.match(/[*_]/g)?.length ?? 0;
    if (emphasisMarks > LIMITS.emphasisMarks || LONG_RUN.test(line)) break;
    if (end === text.length) return end;
    start = end;
  }
  return start;
}

export function hasTooManyMarks(text: string): boolean {
  return (text.match(/[*_~`[<]/g)?.length ?? 0) > LIMITS.marks;
}
