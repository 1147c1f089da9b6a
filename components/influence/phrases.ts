const MAX_LENGTH = 36;

/** Joins neighbours, so that a name or a term is quoted whole. `ranked` has the strongest word first, as has the result. */
export function phrasesOf(words: readonly { text: string }[], ranked: readonly number[]): string[] {
  const left = new Set(ranked);
  const phrases = new Set<string>();
  // A set's iterator skips what is deleted on the way.
  for (const strongest of left) {
    let phrase = words[strongest]?.text ?? "";
    left.delete(strongest);
    for (const step of [1, -1]) {
      for (let at = strongest + step; left.has(at); at += step) {
        const text = words[at]?.text ?? "";
        const longer = step > 0 ? phrase + text : text + phrase;
        if (longer.length > MAX_LENGTH || longer.trim().includes("\n")) break;
        phrase = longer;
        left.delete(at);
      }
    }
    phrases.add(phrase.trim());
  }
  return [...phrases];
}
