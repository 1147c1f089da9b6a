import { isRaised, type ScoredWord } from "./influence-lines";

// A line's gain is how much likelier a word is with the persona up to and including that line than up to the line
// before. So every prompt that is scored begins the whole one, and the model need not read the persona again. It also
// finds a fact that is stated twice, which leaving out one line at a time would not.

/** A smaller step is within the model's rounding. */
const MIN_GAIN = Math.log(1.3);
/** The strongest words are traced first, so those that this leaves over are faint. */
const MAX_PASSES = 24;

export interface Trace {
  word: number;
  /** Null where no single line was found. */
  line: number | null;
  gain: number;
}

/** The log-probabilities of these words, with only the first `count` lines. */
export type ScoreUpTo = (count: number, words: readonly number[]) => Promise<number[]>;

interface Stretch {
  word: number;
  from: number;
  to: number;
  gain: number;
}

/** At the start of the section that is nearest to the middle, or within one section at the middle itself. */
function splitOf({ from, to }: Stretch, sections: readonly string[]): number {
  const inside = Array.from({ length: to - from - 1 }, (_, at) => from + 1 + at);
  const starts = inside.filter((at) => sections[at] !== sections[at - 1]);
  const offCentre = (at: number): number => Math.abs(2 * at - from - to);
  return (starts.length > 0 ? starts : inside).reduce((best, at) => (offCentre(at) < offCentre(best) ? at : best));
}

function steepest(word: number, scores: ReadonlyMap<number, number>): Stretch {
  const points = [...scores].sort(([a], [b]) => a - b);
  const stretches = points.slice(1).map(([to, score], at): Stretch => {
    const [from = 0, before = 0] = points[at] ?? [];
    return { word, from, to, gain: score - before };
  });
  return stretches.reduce((best, next) => (next.gain > best.gain ? next : best), { word, from: 0, to: 0, gain: 0 });
}

/** Halves the stretch of lines in which a word gains most, until that is one line. `sections` has each line's section. */
export async function* traceWords(
  words: readonly ScoredWord[],
  sections: readonly string[],
  score: ScoreUpTo,
): AsyncGenerator<Trace[], void> {
  const open = new Map<number, Map<number, number>>();
  for (const [at, word] of words.entries())
    if (isRaised(word)) open.set(at, new Map<number, number>().set(0, word.without).set(sections.length, word.with));

  for (let passes = 0; ; passes++) {
    const stretches = [...open].map(([word, scores]) => steepest(word, scores)).sort((a, b) => b.gain - a.gain);
    const settled = stretches.filter(
      ({ from, to, gain }) => to - from <= 1 || gain < MIN_GAIN || passes === MAX_PASSES,
    );
    for (const { word } of settled) open.delete(word);
    if (settled.length > 0) {
      yield settled.map(({ word, from, to, gain }) =>
        to - from === 1 && gain >= MIN_GAIN ? { word, line: from, gain } : { word, line: null, gain: 0 },
      );
    }
    const next = stretches.find(({ word }) => open.has(word));
    if (!next) return;
    const count = splitOf(next, sections);
    const wanted = [...open.keys()];
    const scores = await score(count, wanted);
    for (const [at, word] of wanted.entries()) open.get(word)?.set(count, scores[at] ?? 0);
  }
}
