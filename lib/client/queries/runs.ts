import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { RunRequest } from "@/lib/lab/plan";
import type { Difference, RunDetail, RunPlan, RunSummary, Trial } from "@/lib/lab/run-types";
import { api } from "../api";
import { getQueryClient } from "./client";

const POLL_MS = 1000;

export function useRuns(enabled = true): UseQueryResult<RunSummary[]> {
  return useQuery({
    queryKey: ["runs"],
    queryFn: () => api<RunSummary[]>("/api/runs"),
    enabled,
    refetchInterval: ({ state }) => (state.data?.some(({ status }) => status === "running") ? 2 * POLL_MS : false),
  });
}

export function useRun(id: string | undefined): UseQueryResult<RunDetail> {
  return useQuery({
    queryKey: ["runs", id],
    queryFn: () => api<RunDetail>(`/api/runs/${id}`),
    enabled: id !== undefined,
    refetchInterval: ({ state }) => (state.data?.status === "running" ? POLL_MS : false),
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

export function useRunDifferences(from: string, to: string): UseQueryResult<Difference[]> {
  return useQuery({ queryKey: ["runs", from, "against", to], queryFn: () => api(`/api/runs/${from}/against/${to}`) });
}

export function startRun(body: RunRequest): Promise<RunSummary> {
  return api("/api/runs", { body });
}

export async function steerRun(id: string, action: "cancel" | "resume"): Promise<void> {
  await api(`/api/runs/${id}/${action}`, { body: {} });
  await getQueryClient().invalidateQueries({ queryKey: ["runs"] });
}
