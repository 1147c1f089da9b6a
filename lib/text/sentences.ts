/** The text from `from` up to `to`. */
export interface Span {
  from: number;
  to: number;
}

// Intl.Segmenter breaks inside quotations, after "e.g." and at every line's end, and differs between runtimes.

const CLOSERS = new Map(Object.entries({ '"': '"', "“": "”", "「": "」", "『": "』", "(": ")", "（": "）", "`": "`" }));
/** A quotation or bracket that has not closed by then is a stray mark. */
const MAX_QUOTED = 400;
const ABBREVIATION =
  /(?:^|[^\p{L}])(?:e\.g|i\.e|vs|mrs?|ms|dr|prof|st|approx|[ap]\.m|u\.s|\p{L})\.$|(?:^|\n)\s*\d+\.$/iu;
const ENDING = /[.!?…。！？]+[*_”’」』]*/y;

function endsSentence(text: string, end: number, isQuoted: boolean): boolean {
  const [before, after] = [text.slice(Math.max(0, end - 12), end), text.slice(end, end + 12)];
  if (/[。！？][*_”’」』]*$/.test(before)) return !isQuoted || /^\s/.test(after);
  if (isQuoted && !/[.!?]["”)]$/.test(before)) return false;
  if (/[!?]$/.test(before) && /^\p{Script=Han}/u.test(after)) return true;
  // Some write no capitals, but after a quotation, "!" or "etc." a small letter goes on with the sentence.
  const next = /(?<!etc|\.)\.$/.test(before) ? /^\s/ : /^\s+(?![\s\p{Ll}])/u;
  return next.test(after) && !ABBREVIATION.test(before);
}

/** Every character but the white space between them is in one sentence. A blank line ends one too. */
export function sentencesIn(text: string): Span[] {
  const ends: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const closer = CLOSERS.get(text.charAt(at));
    const length = closer ? text.slice(at + 1, at + MAX_QUOTED).indexOf(closer) + 1 : 0;
    ENDING.lastIndex = at;
    if (length > 0) {
      const isSpeech = /[：:]/.test(text.charAt(at - 1)) && /[。！？]/.test(text.charAt(at + length - 1));
      at += length;
      if (isSpeech || endsSentence(text, at + 1, true)) ends.push(at + 1);
    } else if (ENDING.test(text)) {
      at = ENDING.lastIndex - 1;
      if (endsSentence(text, at + 1, false)) ends.push(at + 1);
    } else if (text.startsWith("\n\n", at)) ends.push(at);
  }
  return [...ends, text.length].flatMap((end, index) => {
    const piece = text.slice(ends[index - 1] ?? 0, end);
    return piece.trim()
      ? { from: end - piece.trimStart().length, to: end - piece.length + piece.trimEnd().length }
      : [];
  });
}
