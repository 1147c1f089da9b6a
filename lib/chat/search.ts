import type { Message } from "./types";

// Search reads the texts themselves, with one regular expression for each word: an index of words would miss parts of
// words and need a dictionary for Chinese, and a few tens of megabytes are read in a few tens of milliseconds.

const MOST_WORDS = 12;
const EXCERPT_LEAD = 16;
const EXCERPT_LENGTH = 96;
/** Marks that people type between words. Within one, as in `a.pdf` or `1,000`, they count. */
const BETWEEN_WORDS = /[、。]|[,;:.?!]+$|[,;](?!\d)/;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]{3}/u;

/** All the messages of a chat, on every branch, as one text. */
export interface Searchable {
  text: string;
  /** Each message's id, and where its text ends. */
  ends: [id: string, end: number][];
}

function textOf(message: Message): string {
  const before =
    message.role === "user"
      ? message.attachments?.map(({ name }) => name)
      : message.steps?.map(({ content }) => content);
  return `${[...(before ?? []), message.content].join("\n")}\n`;
}

export function toSearchable(messages: readonly Message[]): Searchable {
  const ordered = messages.toSorted((a, b) => a.createdAt - b.createdAt);
  const texts = ordered.map(textOf);
  let end = 0;
  const ends = ordered.map(({ id }, at): [string, number] => {
    end += texts[at]?.length ?? 0;
    return [id, end];
  });
  return { text: texts.join(""), ends };
}

let segmenter: Intl.Segmenter | undefined;

/** A character on its own would be found nearly anywhere, so it stays with its neighbour. */
function splitUnspaced(run: string): string[] {
  if (!UNSPACED.test(run) || !Intl.Segmenter) return [run];
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  const words: string[] = [];
  for (const { segment, isWordLike } of segmenter.segment(run)) {
    const last = words.at(-1);
    if (!isWordLike) words.push("");
    else if (last && (last.length === 1 || segment.length === 1)) words[words.length - 1] += segment;
    else words.push(segment);
  }
  return words.filter(Boolean);
}

/** A Latin letter or a mark is found at either width. */
function patternOf(word: string): string {
  const escaped = (code: number): string => `\\u${code.toString(16).padStart(4, "0")}`;
  return word.replace(/\s+|[!-~]/g, (found) => {
    const code = found.charCodeAt(0);
    return found.trim() ? `[${escaped(code)}${escaped(code + 0xfee0)}]` : "[\\s*_`]+";
  });
}

/** The words of a query. Those between quotation marks stay together. */
export function parseQuery(query: string): RegExp[] {
  const text = query.replace(/[！-～]/g, (wide) => wide.normalize("NFKC"));
  const words = [...text.matchAll(/["“]([^"”]+)["”]|\S+/g)].flatMap(
    ([run, phrase]) => phrase?.trim() ?? run.split(BETWEEN_WORDS).flatMap(splitUnspaced),
  );
  // The longest is the likeliest to rule a chat out.
  const distinct = [...new Set(words)].filter(Boolean).sort((a, b) => b.length - a.length);
  return distinct.slice(0, MOST_WORDS).map((word) => new RegExp(patternOf(word.slice(0, 200)), "i"));
}

export function holdsAll(words: readonly RegExp[], title: string, { text }: Searchable): boolean {
  return words.every((word) => word.test(title) || word.test(text));
}

/** The first of the messages that hold most of the words. Undefined where only the title holds any. */
export function bestMatch(
  words: readonly RegExp[],
  { text, ends }: Searchable,
): { id: string; excerpt: string } | undefined {
  let best: { id: string; own: string; places: number[] } | undefined;
  for (const [at, [id, end]] of ends.entries()) {
    const own = text.slice(ends[at - 1]?.[1] ?? 0, end);
    const places = words.map((word) => own.search(word)).filter((place) => place >= 0);
    if (places.length > (best?.places.length ?? 0)) best = { id, own, places };
    if (places.length === words.length) break;
  }
  if (!best) return undefined;
  const from = Math.max(0, Math.min(...best.places) - EXCERPT_LEAD);
  const excerpt = best.own.slice(from, from + EXCERPT_LENGTH).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return { id: best.id, excerpt: (from > 0 ? "…" : "") + excerpt.replace(/\*\*|`/g, "").trim() };
}

/** Where any of the words stands in a text, in order. */
export function placesOf(words: readonly RegExp[], text: string): [start: number, end: number][] {
  if (words.length === 0) return [];
  const any = new RegExp(words.map(({ source }) => source).join("|"), "gi");
  return Array.from(text.matchAll(any), ({ 0: found, index }) => [index, index + found.length]);
}
