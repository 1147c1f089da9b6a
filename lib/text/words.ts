import type { Span } from "./sentences";

const UNSPACED = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}";
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_])+`, "gu");

/** Each Chinese or Japanese character is one word, and so is each other run of letters or digits. Punctuation is none. */
export function countWords(text: string): number {
  return text.match(WORD)?.length ?? 0;
}

export function wordsIn(text: string): Span[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({ from: index, to: index + word.length }));
}
