/** Languages that are told by their script alone. */
const SCRIPTS = {
  zh: "Han",
  ko: "Hangul",
  ru: "Cyrillic",
  ar: "Arabic",
  hi: "Devanagari",
  bn: "Bengali",
  gu: "Gujarati",
  pa: "Gurmukhi",
  kn: "Kannada",
  ta: "Tamil",
  te: "Telugu",
  th: "Thai",
  el: "Greek",
  he: "Hebrew",
};

/** Languages in Latin letters are told by their commonest small words. */
const SMALL_WORDS = {
  en: "the and is are of to you that it with for this i my your what how not",
  de: "der die das und ist nicht ich sie mit ein eine für auf zu den von sind",
  fr: "le les et est je vous une des pas que pour dans du avec sont suis",
  es: "el los las y es que una por para con del soy está pero como muy",
  pt: "o os e é que não uma para com do da você são sou mais em",
  it: "il gli e è che non una per con di della sono più del nel anche",
};

export const LANGUAGES = [...Object.keys(SMALL_WORDS), "ja", ...Object.keys(SCRIPTS)];

const count = (text: string, pattern: string): number => text.match(new RegExp(pattern, "gu"))?.length ?? 0;

function best(scores: [string, number][]): [string, number] {
  return scores.reduce((top, entry) => (entry[1] > top[1] ? entry : top));
}

/** Code and addresses are left out. Where the words decide nothing between Latin languages, `expected` stands. */
export function detectLanguage(reply: string, expected: string): string | null {
  const text = reply.replace(/```[\s\S]*?(```|$)|`[^`\n]*`|https?:\/\/[!-~]+/g, " ");
  const kana = count(text, "[\\p{Script=Hiragana}\\p{Script=Katakana}]");
  // Words are compared with words: two Han characters make about one, and technical Chinese is full of Latin names.
  const wordsIn = (script: string): number => count(text, `\\p{Script=${script}}+`);
  const han = count(text, "\\p{Script=Han}");
  const [script, size] = best([
    [kana > han / 10 ? "ja" : "zh", (han + kana) * 0.75],
    ["latin", wordsIn("Latin")],
    ...Object.entries(SCRIPTS).flatMap(([code, name]): [string, number][] =>
      code === "zh" ? [] : [[code, wordsIn(name)]],
    ),
  ]);
  if (size === 0) return null;
  if (script !== "latin") return script;
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const scores = Object.entries(SMALL_WORDS).map(([code, list]): [string, number] => {
    const small = new Set(list.split(" "));
    return [code, words.filter((word) => small.has(word)).length + (code === expected ? 0.5 : 0)];
  });
  return best(scores)[0];
}
