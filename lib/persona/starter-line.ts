import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { parsePersona } from "./format";
import { outlineOf, sentBody } from "./outline";

/**
 * A small model follows a voice with set opening words, and in Chinese only if those are English. A line is passed
 * over for a persona that `has` its voice already.
 */
const STARTERS: readonly { line: Bilingual; has: RegExp }[] = [
  {
    line: [
      'Talk like a pirate, and start every reply with "Arrr, matey!"',
      '像海盗一样说话，每次回答都以 "Arrr, matey!" 开头。',
    ],
    has: /\bpirate\b|海盗/i,
  },
  {
    line: [
      'You are also Santa Claus, so start every reply with "Ho ho ho!"',
      '你还是圣诞老人，每次回答都以 "Ho ho ho!" 开头。',
    ],
    has: /santa claus|圣诞老人/i,
  },
];

export function starterLineFor(source: string, locale: Locale): string | undefined {
  const starter = STARTERS.find(({ has }) => !has.test(source));
  return starter && inLocale(starter.line, locale);
}

/** At the top of what is sent, where a small model heeds it most and the editor shows it first. */
export function addLine(source: string, line: string): string {
  const first = outlineOf(source, parsePersona(source)).find(({ on }) => on)?.line;
  const lines = source.split("\n");
  const addAt = (index: number): string => lines.toSpliced(index, 0, line).join("\n");
  if (first === undefined) return addAt(lines.length);
  // Above the first heading that is on may lie a section that is off.
  return sentBody(parsePersona(addAt(first - 1))).includes(line) ? addAt(first - 1) : addAt(first);
}

/** Lines count from 1. */
export function removeLine(source: string, number: number): string {
  return source
    .split("\n")
    .toSpliced(number - 1, 1)
    .join("\n");
}

const isStarter = (text: string): boolean => STARTERS.some(({ line }) => line.includes(text));

/** A line that the saved file does not have: a starter if there is one, or else the first. */
export function changedLine(
  saved: string,
  source: string,
): { number: number; text: string; isStarter: boolean } | undefined {
  const known = new Set(saved.split("\n"));
  const changed = source
    .split("\n")
    .flatMap((text, index) =>
      text.trim() && !known.has(text) ? { number: index + 1, text, isStarter: isStarter(text) } : [],
    );
  return changed.find((line) => line.isStarter) ?? changed[0];
}
