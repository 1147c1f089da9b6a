// A test names its rule by its text. This finds that rule again once it has been moved or reworded.

/** Each name that a test set uses, with the places of the rules that it stands for. Two rules can read the same. */
export type Names = [name: string, rules: number[]][];

interface Worded {
  text: string;
}

/** An earlier text of the persona, and what the names stood for in it. */
export interface Earlier {
  rules: readonly Worded[];
  names: Names;
}

const ALIKE = 0.45;
/** Less will do for a rule that was not there before, and one shared word for one that took the old one's place. */
const ALIKE_IF_NEW = 0.3;
const SMALL_WORDS = new Set(
  `a an the to of in on at by for with and or but if as is are be it its that this any all each every you your they them
  do does don t not no never always must should will can say use word words reply replies user`.split(/\s+/),
);

const tokensOf = (text: string): string[] =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{Extended_Pictographic}])+/gu) ?? [];

/** Without case, marks and a list's number, and with a space around each word. */
const plain = (text: string): string => ` ${tokensOf(text.replace(/^\s*\d+[.)、]\s*(?!\d)/, "")).join(" ")} `;

export const isWrittenIn = (name: string, text: string): boolean => plain(text).includes(plain(name));

function gistOf(text: string): Set<string> {
  const words = tokensOf(text).filter((word) => !SMALL_WORDS.has(word));
  const isHan = (word = ""): boolean => /\p{Script=Han}/u.test(word);
  return new Set(
    words.flatMap((word, at) => (isHan(word) ? (isHan(words[at + 1]) ? word + words[at + 1] : []) : word.slice(0, 5))),
  );
}

function likeness(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size || 1);
}

export function follow(wanted: readonly string[], rules: readonly Worded[], earlier?: Earlier): Names {
  const now = rules.map(({ text }, at) => ({ at, words: plain(text), gist: gistOf(text) }));
  const before = earlier?.rules.map(({ text }) => plain(text)) ?? [];
  const lastPlaces = new Map(earlier?.names);

  const mostLike = (text: string, among: typeof now, least: number): number[] => {
    const gist = gistOf(text);
    const scored = among.map(({ at, gist: other }) => ({ at, score: likeness(gist, other) }));
    const [best] = scored.sort((a, b) => b.score - a.score);
    return best && best.score >= least ? [best.at] : [];
  };

  function written(text: string): number[] {
    const words = plain(text);
    if (!words.trim()) return [];
    const same = now.filter((rule) => rule.words === words);
    if (same.length > 0) return same.map(({ at }) => at);
    const longer = now.filter((rule) => rule.words.includes(words));
    if (longer.length > 0) return mostLike(text, longer, 0);
    return now.filter((rule) => rule.gist.size > 1 && words.includes(rule.words)).map(({ at }) => at);
  }

  const found = [...new Set(wanted)].map((name) => {
    const place = lastPlaces.get(name)?.[0];
    const lastText = earlier?.rules[place ?? -1]?.text ?? name;
    const byName = written(name);
    return { name, place, lastText, places: byName.length > 0 ? byName : written(lastText) };
  });
  const claimed = new Set(found.flatMap(({ places }) => places));
  const free = now.filter(({ at }) => !claimed.has(at));

  function reworded(text: string, place: number | undefined): number[] {
    if (place === undefined) return mostLike(text, free, ALIKE);
    // Claimed or not: a test may have been written for the new words already.
    const fresh = now.filter(({ words }) => !before.includes(words));
    const isInItsPlace = ({ at }: { at: number }): boolean =>
      now[at - 1]?.words === before[place - 1] && now[at + 1]?.words === before[place + 1];
    const alike = mostLike(text, fresh, ALIKE_IF_NEW);
    return alike.length > 0 ? alike : mostLike(text, fresh.filter(isInItsPlace), Number.EPSILON);
  }
  return found.map(({ name, place, lastText, places }) => [name, places.length ? places : reworded(lastText, place)]);
}

/** For each rule of an earlier text, its place in this one, if it is still there. */
export function placesNow(old: readonly Worded[], rules: readonly Worded[]): (number | undefined)[] {
  const texts = old.map(({ text }) => text);
  const places = new Map(follow(texts, rules, { rules: old, names: texts.map((text, at) => [text, [at]]) }));
  // Of rules that read the same, the second goes to the second.
  return texts.map((text, at) => places.get(text)?.[texts.slice(0, at).filter((other) => other === text).length]);
}
