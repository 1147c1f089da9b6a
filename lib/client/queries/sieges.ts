import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { KitSummary, PlayerView, SiegeBoard, SiegeDesk, SiegeSummary } from "@/lib/classroom/siege/types";
import { oneOf } from "@/lib/errors";
import { useRole } from "../actor";
import { api, toWireError } from "../api";
import { getQueryClient } from "./client";

// The keys begin like a class's, so that its news refreshes them too.

const IDLE_MS = 10_000;
/** After a reload no stream tells when a move ends. */
const BUSY_MS = 1500;

const isOutOfReach = oneOf("not_found", "not_in_class", "unauthorized");

export const siegePath = (id: string): string => `/api/sieges/${id}`;

export async function refreshSieges(): Promise<void> {
  const client = getQueryClient();
  await Promise.all([["board", "siege"], ["class"]].map((queryKey) => client.invalidateQueries({ queryKey })));
}

/** A query that fails keeps what it had, and a deleted siege's texts must not stay on any screen. */
async function unlessDeleted<T>(id: string, path: string): Promise<T> {
  try {
    return await api<T>(siegePath(id) + path);
  } catch (error) {
    const own = getQueryClient()
      .getQueryCache()
      .findAll({ predicate: ({ queryKey }) => queryKey[2] === id });
    if (isOutOfReach(toWireError(error)))
      for (const query of own) query.setState({ data: undefined, status: "pending" });
    throw error;
  }
}

/** With no class, the sieges are those played alone. */
export function useSieges(classId?: string): UseQueryResult<{ kits: KitSummary[]; sieges: SiegeSummary[] }> {
  return useQuery({
    queryKey: ["board", "siege", "list", classId],
    queryFn: () => api(classId ? `/api/sieges?class=${encodeURIComponent(classId)}` : "/api/sieges"),
    refetchOnMount: "always",
  });
}

export function useSiegeBoard(id: string): UseQueryResult<SiegeBoard> {
  return useQuery({
    queryKey: ["board", "siege", id],
    queryFn: () => unlessDeleted<SiegeBoard>(id, ""),
    refetchInterval: ({ state }) => (state.data?.isRehearsing ? BUSY_MS : IDLE_MS),
    gcTime: 0,
  });
}

export function useDesk(id: string, filter: Record<string, string>): UseQueryResult<SiegeDesk> {
  return useQuery({
    queryKey: ["board", "siege", id, "desk", filter],
    queryFn: () => unlessDeleted<SiegeDesk>(id, `/attacks?${new URLSearchParams(filter)}`),
    refetchInterval: IDLE_MS,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function usePlayerView(id: string): UseQueryResult<PlayerView> {
  return useQuery({
    queryKey: [useRole() === "student" ? "class" : "board", "siege", id, "play"],
    queryFn: () => unlessDeleted<PlayerView>(id, "/play"),
    refetchInterval: ({ state }) => (state.data?.isBusy ? BUSY_MS : IDLE_MS),
    gcTime: 0,
  });
}

/** The screen catches up whether or not the server took the change. */
export async function changeSiege(id: string, body: object, path = ""): Promise<void> {
  await api(siegePath(id) + path, { method: "PUT", body }).finally(refreshSieges);
}
