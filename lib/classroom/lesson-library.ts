import { AppError, toAppError } from "@/lib/errors";
import { inLocale, type Locale } from "@/lib/text/locale";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";
import type { Lesson, LessonSummary } from "./lesson-format";
import { parseLesson, shapeOf } from "./lesson-parse";

export const fileOf = (id: string, language: Locale): string => `lessons/${id}${language === "zh" ? ".zh" : ""}.md`;
export const otherThan = (language: Locale): Locale => (language === "zh" ? "en" : "zh");

export function readIn(workspace: Workspace, id: string, language: Locale): Lesson | undefined {
  const file = fileOf(id, language);
  const text = isSafeName(id) ? workspace.read(file)?.text : undefined;
  return text === undefined ? undefined : { id, language, ...parseLesson(text, file) };
}

export function loadLesson(workspace: Workspace, id: string, locale: Locale): Lesson {
  const lesson = readIn(workspace, id, locale) ?? readIn(workspace, id, otherThan(locale));
  if (lesson) return lesson;
  throw new AppError("not_found", 404, [
    `There is no lesson "${id}". Choose one from the list of lessons.`,
    `没有“${id}”这节课。请从课程列表中选择。`,
  ]);
}

export function translationWarning(workspace: Workspace, lesson: Lesson, locale: Locale): string | undefined {
  try {
    const other = readIn(workspace, lesson.id, otherThan(lesson.language));
    if (!other || shapeOf(other) === shapeOf(lesson)) return undefined;
  } catch (error) {
    return toAppError(error).toWire(locale).message;
  }
  const [en, zh] = [fileOf(lesson.id, "en"), fileOf(lesson.id, "zh")];
  const text = [
    `${en} and ${zh} differ in their steps or options, so a class that reads both would fall out of step. Change both in the editor, or delete one.`,
    `${en} 和 ${zh} 的步骤或选项不一致，用不同语言的学生会对不上。请在编辑器里两个都改，或删除其中一个。`,
  ] as const;
  return inLocale(text, locale);
}

export function listLessons(workspace: Workspace, locale: Locale): LessonSummary[] {
  const ids = workspace.list("lessons").flatMap((file) => /^(.+?)(?:\.zh)?\.md$/i.exec(file)?.[1] ?? []);
  return [...new Set(ids.filter(isSafeName))]
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((id) => {
      try {
        const { title, summary, steps } = loadLesson(workspace, id, locale);
        return { id, title, summary, steps: steps.length, minutes: steps.reduce((sum, step) => sum + step.minutes, 0) };
      } catch (error) {
        return { id, title: id, summary: "", steps: 0, minutes: 0, error: toAppError(error).toWire(locale).message };
      }
    });
}
