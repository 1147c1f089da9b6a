import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { SyncStatus } from "@/lib/chat/sync";
import { api } from "../api";

const POLL_MS = 5000;

export const syncQuery = { queryKey: ["sync"], queryFn: (): Promise<SyncStatus> => api("/api/sync") };

/** Only a visible tab asks. A stream would take one of the browser's six connections. */
export function useSyncStatus(): UseQueryResult<SyncStatus> {
  return useQuery({ ...syncQuery, refetchInterval: POLL_MS });
}
