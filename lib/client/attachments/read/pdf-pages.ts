import type { Bilingual } from "@/lib/text/locale";
import type { Extracted } from "./messages";
import { damaged, garbled, scanned } from "./refusals";

const LISTED_RANGES = 8;
const STAMP_LENGTH = 100;
/** What a font without a table of its letters gives: control codes, private ones, and the replacement sign. */
const NO_LETTER = /[^\P{Cc}\n\t]|[\p{Co}\uFFFD]/gu;

const isGarbled = (text: string): boolean => (text.match(NO_LETTER)?.length ?? 0) > text.length / 4;

/** As in "Pages 3, 7–9". */
function listed(numbers: number[]): Bilingual {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  const ranges = firsts.map((first, at) => (first === lasts[at] ? `${first}` : `${first}–${lasts[at]}`));
  const shown = ranges.slice(0, LISTED_RANGES);
  const [more, moreInChinese] =
    shown.length < ranges.length ? [` and others (${numbers.length} in all)`, `等 ${numbers.length} 页`] : ["", ""];
  return [
    `${numbers.length > 1 ? "pages" : "page"} ${shown.join(", ")}${more}`,
    `第 ${shown.join("、")} 页${moreInChinese}`,
  ];
}

const CAUSES = {
  textless: ["scanned or blank", "是扫描页或空白页"],
  garbled: ["set in fonts that do not say which letters they draw", "的字体没有记录对应的文字"],
  damaged: ["damaged", "已损坏"],
} satisfies Record<string, Bilingual>;

type Cause = keyof typeof CAUSES;

function causeOf(page: string | null): Cause | undefined {
  if (page === null) return "damaged";
  if (page === "") return "textless";
  return isGarbled(page) ? "garbled" : undefined;
}

/** A scanner's stamp or a page number on every page, and no more. */
function isOnlyStamped(pages: readonly (string | null)[]): boolean {
  const [stamp, ...others] = pages.map((page) => page?.replace(/\d+/g, "0") ?? "");
  return others.length > 0 && others.every((other) => other === stamp && other.length < STAMP_LENGTH);
}

function joinNotes(notes: readonly Bilingual[]): Bilingual | undefined {
  if (notes.length === 0) return undefined;
  return [notes.map(([english]) => english).join(" "), notes.map(([, chinese]) => chinese).join("")];
}

/** Makes one text of a PDF's pages, of which null is one that failed, and says which of them gave nothing. */
export function joinPages(name: string, pages: readonly (string | null)[]): Extracted {
  const causes = pages.map(causeOf);
  if (causes.every(Boolean)) {
    if (causes.includes("garbled")) throw garbled(name);
    throw causes.includes("textless") ? scanned(name) : damaged(name);
  }

  let text = "";
  const pageStarts = pages.map((page, at) => {
    const start = text.length;
    // The odd private code is a bullet or an icon.
    if (page && !causes[at]) text += `${page.replace(/[^\P{Cc}\n\t]/gu, "").replace(/^\p{Co}(?=\s)/gmu, "•")}\n\n`;
    return start;
  });
  text = text.trimEnd();

  const notes = (Object.keys(CAUSES) as Cause[]).flatMap((cause): Bilingual[] => {
    const numbers = causes.flatMap((one, at) => (one === cause ? at + 1 : []));
    if (numbers.length === 0) return [];
    const [which, why] = [listed(numbers), CAUSES[cause]];
    const verb = numbers.length > 1 ? "are" : "is";
    return [[`No text was read from ${which[0]}, which ${verb} ${why[0]}.`, `${which[1]}${why[1]}，没有读到文字。`]];
  });
  if (isOnlyStamped(pages))
    notes.push([
      "Its pages hold hardly any text. If they are scans, what they show was not read.",
      "各页几乎没有文字。如果是扫描件，页面上的内容没有被读取。",
    ]);
  return { text, pageStarts: pageStarts.map((start) => Math.min(start, text.length)), note: joinNotes(notes) };
}
