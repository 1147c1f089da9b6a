const NEGATION = /\b(?:no|not|never|without|avoid|cannot)\b|n['’]t\b|[不别勿没无]|禁止|避免/i;
const MIN_TERMS = 4;
const MIN_OVERLAP = 0.75;
const FILLERS = new Set(["a", "an", "the", "please", "always", "you", "should", "must"]);

/** Every line is compared with every earlier one, so only this many are looked at. */
export const MAX_COMPARED_LINES = 600;

export function isNegated(text: string): boolean {
  return NEGATION.test(text);
}

/** Words, and for Chinese, which has no spaces, pairs of characters. */
export function termsOf(text: string): Set<string> {
  const plain = text.toLowerCase().replace(/[请的]|始终|总是|务必/g, "");
  const pairs = [...plain.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map((match) => match[1] ?? "");
  const words = plain.replace(/\p{Script=Han}/gu, " ").match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set([...pairs, ...words.filter((word) => !FILLERS.has(word))]);
}

function overlap(a: Set<string>, b: Set<string>): number {
  if (Math.min(a.size, b.size) < MIN_OVERLAP * Math.max(a.size, b.size)) return 0;
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared / (a.size + b.size - shared);
}

/** Pairs each line with the first that says the same. A different number, or a "not", makes a different rule. */
export function findRepeats<Line extends { text: string }>(lines: readonly Line[]): [repeat: Line, first: Line][] {
  const rules = lines.slice(0, MAX_COMPARED_LINES).flatMap((line) => {
    const text = line.text.replace(/^\s*\d+[.)、]/, "");
    const terms = termsOf(text);
    return terms.size < MIN_TERMS ? [] : { line, terms, sense: `${isNegated(text)} ${text.match(/\d+/g)}` };
  });
  return rules.flatMap(({ line, terms, sense }, index): [Line, Line][] => {
    const first = rules.slice(0, index).find((old) => old.sense === sense && overlap(old.terms, terms) >= MIN_OVERLAP);
    return first ? [[line, first.line]] : [];
  });
}
