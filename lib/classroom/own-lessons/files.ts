import { AppError, toAppError } from "@/lib/errors";
import { textKey } from "@/lib/text/ids";
import { inLocale, type Locale } from "@/lib/text/locale";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";
import { fileOf, otherThan } from "../lesson-library";
import { parseLesson, readLesson } from "../lesson-parse";
import { keepingPlans } from "../plans/save";
import { freeId } from "./names";
import { sampleStep } from "./samples";
import { lessonText, withTitle } from "./text";
import { moveToTrash } from "./trash";
import type { LessonFile, LessonFiles } from "./types";

// All that writes here is called inside `workspace.exclusively`.

export const LANGUAGES = ["en", "zh"] as const;

const noLesson = (id: string): AppError =>
  new AppError("not_found", 404, [
    `There is no lesson "${id}". Choose one from the list of lessons.`,
    `没有“${id}”这节课。请从课程列表中选择。`,
  ]);

function readFile(workspace: Workspace, id: string, language: Locale): LessonFile | undefined {
  // The English file of "a.zh" would be the Chinese one of "a".
  if (!isSafeName(id) || /\.zh$/i.test(id)) throw noLesson(id);
  const source = workspace.read(fileOf(id, language))?.text;
  return source === undefined ? undefined : { source, version: textKey(source) };
}

export function openLesson(workspace: Workspace, id: string, locale: Locale): LessonFiles {
  const files: LessonFiles = {};
  for (const language of LANGUAGES) {
    try {
      files[language] = readFile(workspace, id, language);
    } catch (error) {
      if (toAppError(error).code === "not_found") throw error;
      files.unreadable = toAppError(error).toWire(locale).message;
    }
  }
  return files;
}

/** `version` is the one that the edit began from, and a new file has none. A class may be reading, so a fault is refused. */
export function saveLesson(
  workspace: Workspace,
  id: string,
  language: Locale,
  source: string,
  version?: string | null,
): LessonFile {
  const file = fileOf(id, language);
  const current = readFile(workspace, id, language);
  if (current?.source === source) return current;
  if ((current?.version ?? null) !== (version ?? null)) {
    throw new AppError("version_conflict", 409, [
      `${file} was ${current ? "changed" : "deleted"} since this edit began, so nothing was saved. Your text is still in the editor.`,
      `开始编辑之后，${file} 已被${current ? "修改" : "删除"}，所以没有保存。你的文字还在编辑器里。`,
    ]);
  }
  parseLesson(source, file);
  keepingPlans(workspace, id, language, () => workspace.write(file, source));
  return { source, version: textKey(source) };
}

/** Without a language, both files go. Returns the receipt. */
export function deleteLesson(workspace: Workspace, id: string, language?: Locale): string {
  if (!language) return moveToTrash(workspace, "lessons", id, [".md", ".zh.md"]);
  const ending = language === "zh" ? ".zh.md" : ".md";
  return keepingPlans(workspace, id, language, () => moveToTrash(workspace, "lessons", id, [ending]));
}

export function startLesson(workspace: Workspace, title: string, language: Locale): string {
  const id = freeId(workspace, "lessons", title);
  const summary = inLocale(["One line for the list of lessons.", "显示在课程列表里的一句话简介。"], language);
  workspace.write(fileOf(id, language), lessonText(title, summary, sampleStep("columns", language)));
  return id;
}

/** Copies both languages. */
export function duplicateLesson(workspace: Workspace, from: string): string {
  const copies = LANGUAGES.flatMap((language) => {
    const source = readFile(workspace, from, language)?.source;
    return source === undefined ? [] : { language, source, title: readLesson(source).lesson.title || from };
  });
  if (!copies[0]) throw noLesson(from);
  const copyOf = (title: string, language: Locale, number = ""): string =>
    inLocale([`${title} (copy${number})`, `${title}（副本${number}）`], language);
  const id = freeId(workspace, "lessons", copyOf(copies[0].title, copies[0].language));
  const number = /-(\d+)$/.exec(id)?.[0].replace("-", " ");
  for (const { language, source, title } of copies) {
    workspace.write(fileOf(id, language), withTitle(source, copyOf(title, language, number)));
  }
  return id;
}

/**
 * Adds a step at the end of each of the lesson's files, unless it has that experiment already. A lesson that does not
 * exist begins under `title`. Returns the step's place, from 0.
 */
export function appendStep(
  workspace: Workspace,
  id: string,
  locale: Locale,
  { step, title, summary }: { step: string; title: string; summary: string },
): number {
  const alone = lessonText(title, summary, step);
  const sent = JSON.stringify(parseLesson(alone, fileOf(id, locale)).steps[0]?.experiment);
  const files = [locale, otherThan(locale)].flatMap((language) => {
    const source = readFile(workspace, id, language)?.source;
    return source === undefined ? [] : { file: fileOf(id, language), source };
  });
  if (!files[0]) {
    workspace.write(fileOf(id, locale), alone);
    return 0;
  }
  const { steps } = parseLesson(files[0].source, files[0].file);
  const known = steps.findIndex(({ experiment }) => experiment && JSON.stringify(experiment) === sent);
  if (known >= 0) return known;
  const longer = files.map(({ file, source }) => ({ file, source: `${source.trimEnd()}\n\n${step}` }));
  for (const { file, source } of longer) parseLesson(source, file);
  for (const { file, source } of longer) workspace.write(file, source);
  return steps.length;
}
