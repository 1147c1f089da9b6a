import { z } from "zod";
import {
  appendStep,
  deleteLesson,
  duplicateLesson,
  LANGUAGES,
  openLesson,
  saveLesson,
  startLesson,
} from "@/lib/classroom/own-lessons/files";
import { findTrashed, listTrash, restore } from "@/lib/classroom/own-lessons/trash";
import { MAX_TITLE } from "@/lib/classroom/own-lessons/types";
import { AppError } from "@/lib/errors";
import { readJson } from "@/lib/http/body";
import { normaliseText } from "@/lib/text/decode";
import type { Locale } from "@/lib/text/locale";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import type { Route } from "../route";

const title = z.string().trim().min(1).max(MAX_TITLE);
const source = z.string().max(MAX_FILE_BYTES).transform(normaliseText);
const saveSchema = z.object({ language: z.enum(LANGUAGES), source, version: z.string().nullish() });
const stepSchema = z.object({ step: source, title, summary: title });

function languageIn(url: URL): Locale | undefined {
  const language = url.searchParams.get("language") ?? undefined;
  if (language === undefined || language === "en" || language === "zh") return language;
  throw new AppError("bad_request", 400, [
    '"language" is en or zh. Leave it out to delete both.',
    "“language”应为 en 或 zh。不填则两种语言都删除。",
  ]);
}

export const lessonFileRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/lesson-files",
    access: "owner",
    async handle({ app: { workspace }, request, locale }) {
      const body = await readJson(request, z.object({ title }));
      return { id: await workspace.exclusively(() => startLesson(workspace, body.title, locale)) };
    },
  },
  {
    method: "GET",
    path: "/api/lesson-files/:id",
    access: "owner",
    handle: ({ app, locale, param }) => openLesson(app.workspace, param("id"), locale),
  },
  {
    method: "PUT",
    path: "/api/lesson-files/:id",
    access: "owner",
    async handle({ app: { workspace }, request, param }) {
      const { language, source, version } = await readJson(request, saveSchema);
      return workspace.exclusively(() => saveLesson(workspace, param("id"), language, source, version));
    },
  },
  {
    method: "DELETE",
    path: "/api/lesson-files/:id",
    access: "owner",
    handle({ app: { workspace }, url, param }) {
      const language = languageIn(url);
      return workspace.exclusively(() => ({ receipt: deleteLesson(workspace, param("id"), language) }));
    },
  },
  {
    method: "POST",
    path: "/api/lesson-files/:id/duplicate",
    access: "owner",
    handle: ({ app: { workspace }, param }) =>
      workspace.exclusively(() => ({ id: duplicateLesson(workspace, param("id")) })),
  },
  {
    method: "POST",
    path: "/api/lesson-files/:id/steps",
    access: "owner",
    async handle({ app: { workspace }, request, locale, param }) {
      const body = await readJson(request, stepSchema);
      return { index: await workspace.exclusively(() => appendStep(workspace, param("id"), locale, body)) };
    },
  },
  {
    method: "GET",
    path: "/api/lesson-trash",
    access: "owner",
    handle: ({ app, locale }) => listTrash(app.workspace, locale),
  },
  {
    method: "POST",
    path: "/api/lesson-trash/:receipt",
    access: "owner",
    handle: ({ app: { workspace }, param }) =>
      workspace.exclusively(() => ({ id: restore(workspace, param("receipt")) })),
  },
  {
    method: "DELETE",
    path: "/api/lesson-trash/:receipt",
    access: "owner",
    handle: ({ app: { workspace }, param }) =>
      workspace.exclusively(() => workspace.purge(findTrashed(workspace, param("receipt")).receipt)),
  },
];
