import { estimateTokens } from "@/lib/prompt/tokens";
import type { TextAttachment } from "./attachment-types";
import { joinSpans, type Span, tokensIn } from "./excerpts";

// Ranks a file's passages against a question with BM25. It needs no model, and so works wherever the page does.

const PASSAGE_TOKENS = 180;
/** The page number and the gap mark that go with a passage. */
const MARK_TOKENS = 8;
const MOST_TERMS = 60;
/** A passage that scores less than this share of the best is noise, and would only distract. */
const LEAST_SHARE = 0.3;
const [K1, B] = [1.2, 0.75];

/** Common in questions and rare in documents, which would make them look telling. */
const ASKING_WORDS = new Set(
  `a about an and are as at be by can could did do does document file for from has have how i in is it many me much my of
  on or pdf please s say says should tell that the this to was we were what when where which who why will with would you
  什么 怎么 为什 多少 如何 哪些 哪个 请问 是否 这个 这份 文件 文档 一下 是什 是多`.split(/\s+/),
);
const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}`;
const WORDS = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`, "gu");

/** Pairs of characters where a script has no spaces, and elsewhere the starts of words, so that endings may differ. */
function termsOf(question: string): RegExp[] {
  const terms = new Set<string>();
  for (const [word, unspaced] of question.normalize("NFKC").toLowerCase().matchAll(WORDS)) {
    const letters = [...word];
    const pairs = letters.length > 1 ? letters.slice(1).map((letter, at) => letters[at] + letter) : letters;
    for (const term of (unspaced ? pairs : [word]).filter((one) => !ASKING_WORDS.has(one))) {
      const stem = term.replace(/(?<=[a-z]{4})(ing|ed|ies|es|s|e|y)$/, "");
      terms.add(unspaced ? term : `(?<![a-z\\d])${stem}${stem.length < 4 ? "s?(?![a-z\\d])" : ""}`);
    }
  }
  return [...terms].slice(0, MOST_TERMS).map((term) => new RegExp(term, "gi"));
}

/** Each ends at a paragraph, a sentence or a word where it can, and none crosses a page. */
function passagesOf({ text, pageStarts = [0] }: TextAttachment): Span[] {
  const length = Math.ceil((PASSAGE_TOKENS * text.length) / Math.max(1, tokensIn(text)));
  const passages: Span[] = [];
  for (const [page, pageStart] of pageStarts.entries()) {
    const pageEnd = pageStarts[page + 1] ?? text.length;
    for (let start = pageStart; start < pageEnd; ) {
      const from = start + Math.ceil(length * 0.7);
      const window = text.slice(from, Math.min(pageEnd, start + length * 1.4));
      const stop =
        /\n\n/.exec(window) ??
        /[.!?]\s|[。！？]/.exec(window) ??
        /\n/.exec(window) ??
        /\s|[^\ud800-\udbff]/.exec(window);
      const end = stop && start + length * 1.4 < pageEnd ? from + stop.index + stop[0].length : pageEnd;
      passages.push([start, end]);
      start = end;
    }
  }
  return passages;
}

function scoresOf(text: string, passages: readonly Span[], terms: readonly RegExp[]): number[] {
  const scores = passages.map(() => 0);
  const usual = text.length / passages.length;
  for (const term of terms) {
    const counts = new Map<number, number>();
    let at = 0;
    for (const { index } of text.matchAll(term)) {
      while (index >= (passages[at]?.[1] ?? Number.POSITIVE_INFINITY)) at++;
      counts.set(at, (counts.get(at) ?? 0) + 1);
    }
    const rarity = Math.log(1 + (passages.length - counts.size + 0.5) / (counts.size + 0.5));
    for (const [place, count] of counts) {
      const [start = 0, end = 0] = passages[place] ?? [];
      const weight = (count * (K1 + 1)) / (count + K1 * (1 - B + (B * (end - start)) / usual));
      scores[place] = (scores[place] ?? 0) + rarity * weight;
    }
  }
  return scores;
}

/** In the file's order. Where none matches, as for "Summarise this", they are those of its start. */
export function bestPassages(
  file: TextAttachment,
  question: string,
  tokens: number,
): { spans: Span[]; isMatch: boolean } {
  const passages = passagesOf(file);
  const scores = scoresOf(file.text, passages, termsOf(question));
  const ranked = passages.map((span, at) => ({ span, score: scores[at] ?? 0 })).sort((a, b) => b.score - a.score);
  const best = ranked[0]?.score ?? 0;
  const spans: Span[] = [];
  let room = tokens;
  for (const { span, score } of ranked) {
    room -= estimateTokens(file.text.slice(...span)) + MARK_TOKENS;
    if (score < best * LEAST_SHARE || (room < 0 && spans.length > 0)) break;
    spans.push(span);
  }
  return { spans: joinSpans(spans), isMatch: best > 0 };
}
