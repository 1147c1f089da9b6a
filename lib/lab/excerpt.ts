import type { Trial } from "./run-types";

const LENGTH = 420;
const BEFORE_MARK = 160;

/** Moves a cut back to a space if one is near, and off the middle of a surrogate pair. */
function cutNear(text: string, at: number): number {
  if (at <= 0 || at >= text.length) return Math.max(0, Math.min(at, text.length));
  const space = text.lastIndexOf(" ", at);
  if (space > 0 && space > at - 20) return space;
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at - 1 : at;
}

/** Of a long reply, the part around its first mark, or else its start. The marks move with the text. */
export function excerptOf({ text, checks }: Pick<Trial, "text" | "checks">): Pick<Trial, "text" | "checks"> {
  if (text.length <= LENGTH + BEFORE_MARK) return { text, checks };
  const starts = checks.flatMap(({ marks = [] }) => marks.map(({ from }) => from));
  const first = starts.length > 0 ? Math.min(...starts) : 0;
  const start = first < LENGTH - BEFORE_MARK ? 0 : cutNear(text, Math.min(first - BEFORE_MARK, text.length - LENGTH));
  const end = cutNear(text, start + LENGTH + 20);
  const opening = start > 0 ? "…" : "";
  const move = (at: number): number => Math.min(at, end) - start + opening.length;
  return {
    text: opening + text.slice(start, end) + (end < text.length ? " …" : ""),
    checks: checks.map((check) => ({
      ...check,
      marks: check.marks?.filter(({ from }) => from < end).map(({ from, to }) => ({ from: move(from), to: move(to) })),
    })),
  };
}
