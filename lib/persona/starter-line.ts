import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { parsePersona } from "./format";
import { outlineOf } from "./outline";

/** Lines that even a small model follows. Each is passed over for a persona that `has` such a voice already. */
const STARTERS: readonly { line: Bilingual; has: RegExp }[] = [
  {
    line: ["Talk like a pirate, and start every reply with “Arrr!”", "每次回答都以“喵！”开头，像一只猫那样说话。"],
    has: /pirate|喵/i,
  },
];

export function starterLineFor(source: string, locale: Locale): string | undefined {
  const starter = STARTERS.find(({ has }) => !has.test(source));
  return starter && inLocale(starter.line, locale);
}

export function addLine(source: string, line: string): string {
  const at = outlineOf(source, parsePersona(source)).find(({ on }) => on)?.line ?? 1;
  return source
    .split("\n")
    .toSpliced(at - 1, 0, line)
    .join("\n");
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
  return changed.findLast((line) => line.isStarter) ?? changed[0];
}
