import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Lesson, LessonSummary } from "@/lib/classroom/lesson-format";
import { api } from "../api";

export function useLessons(): UseQueryResult<LessonSummary[]> {
  return useQuery({ queryKey: ["lessons"], queryFn: () => api("/api/lessons") });
}

/** Kept for the life of the tab, so that a lesson goes on when the server is gone. */
export function useLesson(id: string): UseQueryResult<Lesson> {
  return useQuery({
    queryKey: ["lessons", id],
    queryFn: () => api(`/api/lessons/${encodeURIComponent(id)}`),
    gcTime: Number.POSITIVE_INFINITY,
  });
}
