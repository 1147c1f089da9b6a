import { toAppError } from "@/lib/errors";
import { inLocale, type Locale } from "@/lib/text/locale";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Lesson } from "../lesson-format";
import { loadLesson, otherThan, readIn } from "../lesson-library";

export interface LessonPair {
  /** What the reader gets. */
  lesson?: Lesson;
  /** The file in the other language, if it is there and whole. */
  other?: Lesson;
  /** Why there is no lesson. */
  fault?: string;
}

function readPair(workspace: Workspace, id: string, locale: Locale): LessonPair {
  const pair: LessonPair = {};
  try {
    pair.lesson = loadLesson(workspace, id, locale);
    pair.other = readIn(workspace, id, otherThan(pair.lesson.language));
  } catch (error) {
    if (pair.lesson) return pair;
    const { code, message } = toAppError(error).toWire(locale);
    const gone = [`The lesson "${id}" was deleted or renamed.`, `课程“${id}”已被删除或改名。`] as const;
    pair.fault = code === "not_found" ? inLocale(gone, locale) : message;
  }
  return pair;
}

/** Reads each lesson once, however many steps come from it. */
export function lessonPairs(workspace: Workspace, locale: Locale): (id: string) => LessonPair {
  const read = new Map<string, LessonPair>();
  return (id) => {
    const pair = read.get(id) ?? readPair(workspace, id, locale);
    read.set(id, pair);
    return pair;
  };
}
