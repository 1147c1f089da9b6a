import type { LessonFile } from "@/lib/classroom/own-lessons/types";
import { readLocal, useLocal, writeLocal } from "@/lib/client/storage/local";
import type { Locale } from "@/lib/text/locale";

/** An unsaved text, with the file that it began from. A new translation has none. */
export interface LessonDraft {
  source: string;
  base?: LessonFile;
}

export interface EarlierText {
  source: string;
  seenAt: number;
}

/** For each file. The newest always stays. */
const KEPT = { atMost: 20, characters: 200_000 };

export const fileName = (id: string, language: Locale): string => `${id}${language === "zh" ? ".zh" : ""}.md`;

export const readLessonDraft = (name: string): LessonDraft | undefined => readLocal(`lesson-draft:${name}`);
export const useLessonDraft = (name: string): LessonDraft | undefined =>
  useLocal<LessonDraft>(`lesson-draft:${name}`)[0];
export const writeLessonDraft = (name: string, draft: LessonDraft | undefined): void =>
  writeLocal(`lesson-draft:${name}`, draft);

/** Newest first. */
export const useEarlierTexts = (name: string): EarlierText[] =>
  useLocal<EarlierText[]>(`lesson-earlier:${name}`)[0] ?? [];

export function keepEarlier(name: string, source: string | undefined): void {
  if (!source?.trim()) return;
  const others = readLocal<EarlierText[]>(`lesson-earlier:${name}`)?.filter((old) => old.source !== source) ?? [];
  let characters = 0;
  const kept = [{ source, seenAt: Date.now() }, ...others].filter((text, index) => {
    characters += text.source.length;
    return index === 0 || (index < KEPT.atMost && characters <= KEPT.characters);
  });
  writeLocal(`lesson-earlier:${name}`, kept);
}

/** For good. */
export function forgetLesson(id: string): void {
  for (const name of [fileName(id, "en"), fileName(id, "zh")]) {
    writeLessonDraft(name, undefined);
    writeLocal(`lesson-earlier:${name}`, undefined);
  }
}
