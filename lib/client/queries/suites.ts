import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { SuiteFile, SuiteSummary } from "@/lib/lab/suites/library";
import { api } from "../api";
import { getQueryClient } from "./client";

export const suitePath = (name: string): string => `/api/suites/${encodeURIComponent(name)}`;
export const suitePage = (name: string): string => `/lab/suites/${encodeURIComponent(name)}`;

const refresh = (): Promise<void> => getQueryClient().invalidateQueries({ queryKey: ["suites"] });

export function useSuites(): UseQueryResult<SuiteSummary[]> {
  return useQuery({ queryKey: ["suites"], queryFn: () => api("/api/suites") });
}

export function useSuiteFile(name: string): UseQueryResult<SuiteFile> {
  return useQuery({ queryKey: ["suites", name], queryFn: () => api(suitePath(name)) });
}

export async function saveSuite(name: string, source: string, version: string | null): Promise<void> {
  await api(suitePath(name), { method: "PUT", body: { source, version } });
  await refresh();
}

/** Returns the way to undo it. */
export async function deleteSuite(name: string): Promise<() => Promise<void>> {
  const body = await api(suitePath(name), { method: "DELETE" });
  await refresh();
  return () => api(`${suitePath(name)}/undelete`, { body }).then(refresh);
}
