import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { LessonFile, LessonFiles, Trashed } from "@/lib/classroom/own-lessons/types";
import type { Locale } from "@/lib/text/locale";
import { api } from "../api";
import { getQueryClient } from "./client";

const WATCH_MS = 2000;
const pathOf = (id: string): string => `/api/lesson-files/${encodeURIComponent(id)}`;

export const editorHref = (id: string): string => `/lessons/edit/${encodeURIComponent(id)}`;

/** What is off screen is dropped: a player that opened on it would lead the class to a step's old number. */
export async function lessonsChanged<T>(change: Promise<T>): Promise<T> {
  const client = getQueryClient();
  try {
    return await change;
  } finally {
    for (const name of ["lessons", "plans", "lesson-files", "lesson-trash"]) {
      client.removeQueries({ queryKey: [name], type: "inactive" });
      void client.invalidateQueries({ queryKey: [name] });
    }
  }
}

/** Polled, so that a change on disk or in another tab shows. */
export function useLessonFiles(id: string): UseQueryResult<LessonFiles> {
  return useQuery({
    queryKey: ["lesson-files", id],
    queryFn: ({ signal }) => api(pathOf(id), { signal }),
    refetchInterval: WATCH_MS,
    gcTime: 0,
  });
}

export async function saveLessonFile(
  id: string,
  body: { language: Locale; source: string; version: string | null },
): Promise<LessonFile> {
  const file = await lessonsChanged(api<LessonFile>(pathOf(id), { method: "PUT", body }));
  getQueryClient().setQueryData<LessonFiles>(["lesson-files", id], (files) => ({ ...files, [body.language]: file }));
  return file;
}

export const startLesson = (title: string): Promise<{ id: string }> =>
  lessonsChanged(api("/api/lesson-files", { body: { title } }));

export const duplicateLesson = (id: string): Promise<{ id: string }> =>
  lessonsChanged(api(`${pathOf(id)}/duplicate`, { method: "POST" }));

export const appendStep = (id: string, body: { step: string; title: string; summary: string }) =>
  lessonsChanged(api<{ index: number }>(`${pathOf(id)}/steps`, { body }));

/** Without a language, both files go. */
export const deleteLesson = (id: string, language?: Locale): Promise<{ receipt: string }> =>
  lessonsChanged(api(pathOf(id) + (language ? `?language=${language}` : ""), { method: "DELETE" }));

export function useLessonTrash(): UseQueryResult<Trashed[]> {
  return useQuery({ queryKey: ["lesson-trash"], queryFn: () => api("/api/lesson-trash") });
}

export const restoreTrashed = (receipt: string): Promise<{ id: string }> =>
  lessonsChanged(api(`/api/lesson-trash/${receipt}`, { method: "POST" }));

export const purgeTrashed = (receipt: string): Promise<unknown> =>
  lessonsChanged(api(`/api/lesson-trash/${receipt}`, { method: "DELETE" }));
