import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { SyncStatus } from "@/lib/chat/sync";
import { api } from "../api";

const POLL_MS = 5000;

/** Only a visible tab asks. A stream would take one of the browser's six connections. */
export function useSyncStatus(): UseQueryResult<SyncStatus> {
  return useQuery({ queryKey: ["sync"], queryFn: () => api("/api/sync"), refetchInterval: POLL_MS });
}
