import { type QueryKey, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type {
  Board,
  ClassLimits,
  ClassStatus,
  ClassStep,
  ClassSummary,
  SentTexts,
  StudentView,
} from "@/lib/classroom/types";
import { useRole } from "../actor";
import { api, toWireError } from "../api";
import { useLocal } from "../storage/local";
import { useHydrated } from "../use-hydrated";
import { getQueryClient } from "./client";

// The events carry the news. This is for a proxy that holds them back, and for the student's own spending.
const FALLBACK_MS = 10_000;

/** Refetches on each event. A hidden tab lets go of its stream, since a browser has only six to a host. */
function useLive(path: string | undefined, key: string): void {
  useEffect(() => {
    if (!path) return;
    let source: EventSource | undefined;
    const queryKey: QueryKey = [key];
    const connect = (): void => {
      source?.close();
      source = document.hidden ? undefined : new EventSource(path);
      source?.addEventListener("message", () => getQueryClient().invalidateQueries({ queryKey }));
      // The server is back, so what failed while it was away, such as the lesson itself, is asked for again.
      source?.addEventListener("open", () =>
        getQueryClient().invalidateQueries({ predicate: ({ state }) => state.status === "error" }),
      );
    };
    connect();
    // The browser reconnects by itself after a dropped connection, but not after a proxy's error page.
    const revive = setInterval(() => source?.readyState === EventSource.CLOSED && connect(), FALLBACK_MS);
    document.addEventListener("visibilitychange", connect);
    return () => {
      clearInterval(revive);
      document.removeEventListener("visibilitychange", connect);
      source?.close();
    };
  }, [path, key]);
}

export function useClasses(): UseQueryResult<ClassSummary[]> {
  return useQuery({ queryKey: ["classes"], queryFn: () => api("/api/classes"), refetchOnMount: "always" });
}

/** A query that fails keeps what it had, and a deleted class's names must not stay on any screen. */
function forgetBoard(id: string | undefined): void {
  const boards = getQueryClient()
    .getQueryCache()
    .findAll({ queryKey: ["board", id] });
  for (const query of boards) query.setState({ data: undefined, status: "pending" });
}

export async function deleteBoard(id: string): Promise<void> {
  await api(`/api/classes/${id}`, { method: "DELETE" });
  forgetBoard(id);
  getQueryClient().setQueryData<ClassSummary[]>(["classes"], (classes) => classes?.filter((room) => room.id !== id));
}

/** Pass `live` in one place on a page. */
export function useBoard(id: string | undefined, live = false): UseQueryResult<Board> {
  useLive(live && id ? `/api/classes/${id}/events` : undefined, "board");
  return useQuery({
    queryKey: ["board", id],
    queryFn: () =>
      api<Board>(`/api/classes/${id}?brief=1`).catch((error: unknown) => {
        if (toWireError(error).code === "not_found") forgetBoard(id);
        throw error;
      }),
    enabled: id !== undefined,
    refetchInterval: FALLBACK_MS,
  });
}

/** Its key begins like the board's, so the class's news refreshes it too. */
export function useStudentTexts(id: string, students: string[]): UseQueryResult<SentTexts[]> {
  return useQuery({
    queryKey: ["board", id, students],
    queryFn: () =>
      Promise.all(students.map((student) => api<SentTexts>(`/api/classes/${id}/students/${student}?sent=1`))),
    gcTime: 0,
  });
}

/** The class that this browser is teaching, which lessons then steer. */
export function useTeaching(): [string | undefined, (id: string | undefined) => void] {
  const [id, setId] = useLocal<string>("teaching");
  return [useRole() === "owner" ? id : undefined, setId];
}

interface BoardChange {
  status?: ClassStatus;
  limits?: Partial<ClassLimits>;
  step?: ClassStep | null;
  vote?: ClassStep & { closed: boolean };
  follow?: boolean;
  attachments?: boolean;
  challenge?: string | null;
}

export async function changeBoard(id: string, body: BoardChange): Promise<void> {
  getQueryClient().setQueryData(["board", id], await api<Board>(`/api/classes/${id}?brief=1`, { method: "PUT", body }));
}

export function useStudentView(live = false): UseQueryResult<StudentView> {
  // One part of a page can fetch it before another is hydrated, which must still draw what the server drew.
  const isHydrated = useHydrated();
  const enabled = useRole() === "student" && isHydrated;
  useLive(live && enabled ? "/api/class/events" : undefined, "class");
  return useQuery({
    queryKey: [isHydrated ? "class" : "class-unknown"],
    queryFn: () => api("/api/class"),
    enabled,
    refetchInterval: FALLBACK_MS,
  });
}

export function stepPath({ lesson, step }: ClassStep): string {
  return `/lessons/${encodeURIComponent(lesson)}?step=${step + 1}`;
}
