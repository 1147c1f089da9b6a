/** The characters from `start` to `end` of one of the texts on screen. */
export interface Run {
  text: number;
  start: number;
  end: number;
}

/** A Chinese character, a run of other letters and digits, or one sign. */
const ATOM = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}])+|\S/gu;
/** Syntax that is not drawn, yet holds words: a link's address, an item's number and a fence's language. */
const UNDRAWN = /\]\((?:https?:|mailto:)[^)\s]*|^[ \t>]*\d+[.)](?=\s)|^[ \t>]*(?:`{3,}|~{3,})[^`\n]*$/gm;
/** The screen adds a few words of its own. Beyond them lies the part of a long reply that was not scored. */
const SPARE_ATOMS = 100;

/** For each of `a`, its place in `b` within their longest common subsequence. */
function match(a: readonly string[], b: readonly string[]): (number | undefined)[] {
  const width = b.length + 1;
  const lengths = new Uint16Array((a.length + 1) * width);
  const rest = (i: number, j: number): number => lengths[i * width + j] ?? 0;
  for (let i = a.length - 1; i >= 0; i--)
    for (let j = b.length - 1; j >= 0; j--)
      lengths[i * width + j] = a[i] === b[j] ? rest(i + 1, j + 1) + 1 : Math.max(rest(i + 1, j), rest(i, j + 1));
  const places: (number | undefined)[] = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) places[i++] = j++;
    else if (rest(i + 1, j) >= rest(i, j + 1)) i++;
    else j++;
  }
  return places;
}

/** Finds the words of a reply's Markdown in the texts that it was drawn as. A word that is not drawn gets no run. */
export function alignWords(words: readonly string[], shown: readonly string[]): Run[][] {
  const markdown = words.join("").replace(UNDRAWN, (syntax) => " ".repeat(syntax.length));
  const written = [...markdown.matchAll(ATOM)];
  const drawn = shown
    .flatMap((content, text) => Array.from(content.matchAll(ATOM), ({ 0: atom, index }) => ({ atom, text, index })))
    .slice(0, written.length + SPARE_ATOMS);
  const places = match(
    written.map(([atom]) => atom),
    drawn.map(({ atom }) => atom),
  );

  const wordAt = words.flatMap((word, at) => Array<number>(word.length).fill(at));
  const runs = words.map((): Run[] => []);
  for (const [at, { 0: atom, index }] of written.entries()) {
    const place = drawn[places[at] ?? -1];
    for (let offset = 0; place && offset < atom.length; offset++) {
      const own = runs[wordAt[index + offset] ?? -1];
      const [last, start] = [own?.at(-1), place.index + offset];
      if (last?.text === place.text) last.end = start + 1;
      else own?.push({ text: place.text, start, end: start + 1 });
    }
  }
  return runs;
}
