import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { RunRequest } from "@/lib/lab/plan";
import type { RunDifference, RunListing, RunPage, RunPlan, RunSummary, RunView, Trial } from "@/lib/lab/run-types";
import { newId } from "@/lib/text/ids";
import { api, offline, toWireError } from "../api";
import { getQueryClient } from "./client";

export const POLL_MS = 1000;
/** A server that has said nothing for so long is not known to be working. */
const POLL_PATIENCE_MS = 15_000;
const REPEAT_MS = 1000;

export const isGone = (error: Error | null): boolean => error !== null && toWireError(error).code === "not_found";

export async function poll<T>(path: string): Promise<T> {
  const signal = AbortSignal.timeout(POLL_PATIENCE_MS);
  return api<T>(path, { signal }).catch((error: unknown) => Promise.reject(signal.aborted ? offline() : error));
}

/** Newest first, a page at a time. */
export function useRuns(): UseInfiniteQueryResult<RunListing[]> {
  return useInfiniteQuery({
    queryKey: ["runs", "pages"],
    queryFn: ({ pageParam }) =>
      poll<RunPage>(`/api/runs/summaries${pageParam && `?after=${encodeURIComponent(pageParam)}`}`),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ runs }) => runs),
    refetchInterval: ({ state }) =>
      state.data?.pages.some(({ runs }) => runs.some(({ status }) => status === "running")) ? 2 * POLL_MS : false,
  });
}

/** Null where there is none, and undefined while that is not known. */
export function useLatestSectionsRun(persona: string, enabled: boolean): string | null | undefined {
  const filter = new URLSearchParams({ experiment: "sections", status: "done", persona, limit: "1" });
  return useQuery({
    queryKey: ["runs", "latest", persona],
    queryFn: () => api<RunPage>(`/api/runs/summaries?${filter}`),
    select: ({ runs }) => runs[0]?.id ?? null,
    enabled,
  }).data;
}

export function useRun(id: string | undefined): UseQueryResult<RunView> {
  return useQuery({
    queryKey: ["runs", id],
    queryFn: () => poll<RunView>(`/api/runs/${id}`),
    enabled: id !== undefined,
    refetchInterval: ({ state }) => (state.data?.status === "running" && !isGone(state.error) ? POLL_MS : false),
  });
}

export function usePlan(body: RunRequest): UseQueryResult<RunPlan> {
  return useQuery({
    queryKey: ["plan", body],
    queryFn: () => api("/api/runs/plan", { body }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useReplies(id: string, variant: number): UseQueryResult<Trial[]> {
  return useQuery({
    queryKey: ["runs", id, "replies", variant],
    queryFn: () => api(`/api/runs/${id}/replies?variant=${variant}`),
  });
}

export function useRunDifferences(from: string, to: string, locale: string): UseQueryResult<RunDifference[]> {
  return useQuery({
    queryKey: ["runs", from, "against", to, locale],
    queryFn: () => api(`/api/runs/${from}/against/${to}`),
  });
}

let lastStart: { request: string; id: string; until: number } | undefined;

/** A double click, or a retry after an answer that was lost, names the same run, which the server starts once. */
export async function startOnce<Started>(path: string, body: object): Promise<Started> {
  const request = JSON.stringify([path, body]);
  const id = lastStart?.request === request && Date.now() < lastStart.until ? lastStart.id : newId();
  const start = { request, id, until: Number.POSITIVE_INFINITY };
  lastStart = start;
  const run = await api<Started>(path, { body: { ...body, id } });
  start.until = Date.now() + REPEAT_MS;
  return run;
}

export const startRun = (body: RunRequest): Promise<RunSummary> => startOnce("/api/runs", body);

/** `draft` is the persona's unsaved text, which stands in for a draft that the run measured. */
export const runAgain = (id: string, draft?: string): Promise<RunSummary & { keptSuite: boolean }> =>
  startOnce(`/api/runs/${id}/again`, { draft });

export async function steerRun(id: string, action: "cancel" | "resume"): Promise<void> {
  try {
    await api(`/api/runs/${id}/${action}`, { body: {} });
  } finally {
    await getQueryClient().invalidateQueries({ queryKey: ["runs"] });
  }
}
