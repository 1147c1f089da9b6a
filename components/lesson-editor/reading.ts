import { type LessonReading, readLesson } from "@/lib/classroom/lesson-parse";
import type { Bilingual } from "@/lib/text/locale";

const MARKER = /^(?:<{7}|>{7}) /;
const MERGE_LEFT: Bilingual = [
  "keep one side of this merge, and delete its marker lines",
  "请保留合并结果中的一份，并删掉这些标记行",
];

/** In prose, a merge's markers are no fault of the format, but a class would see them. */
export function readDraft(source: string): LessonReading {
  const reading = readLesson(source);
  const markers = source
    .split("\n")
    .flatMap((text, at) => (MARKER.test(text) ? { line: at + 1, text: MERGE_LEFT } : []));
  return { ...reading, faults: [...reading.faults, ...markers].sort((a, b) => a.line - b.line) };
}

/** The step that a line is in, from 0. The settings block counts as the first. */
export const stepAt = ({ starts }: LessonReading, line: number): number =>
  Math.max(
    0,
    starts.findLastIndex((start) => start <= line),
  );
