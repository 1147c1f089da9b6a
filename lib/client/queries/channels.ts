import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ChannelKind, ChannelView } from "@/lib/channels/types";
import { api } from "../api";
import { getQueryClient } from "./client";

const POLL_MS = 2000;

async function refreshing<T>(change: Promise<T>): Promise<T> {
  try {
    return await change;
  } finally {
    await getQueryClient().invalidateQueries({ queryKey: ["channels"] });
  }
}

/** Without a publication, every channel. States and requests change by themselves, so it polls while there is one. */
export function useChannels(publication?: string): UseQueryResult<ChannelView[]> {
  return useQuery({
    queryKey: ["channels", publication],
    queryFn: () => api<ChannelView[]>(publication ? `/api/publications/${publication}/channels` : "/api/channels"),
    staleTime: 0,
    refetchInterval: ({ state }) => (state.data?.length ? POLL_MS : false),
  });
}

export function addChannel(
  publication: string,
  body: { kind: ChannelKind; clientId?: string; secret: string },
): Promise<ChannelView> {
  return refreshing(api(`/api/publications/${publication}/channels`, { body }));
}

export function changeChannel(id: string, body: { paused?: boolean; secret?: string }): Promise<ChannelView> {
  return refreshing(api(`/api/channels/${id}`, { method: "PUT", body }));
}

export function removeChannel(id: string): Promise<unknown> {
  return refreshing(api(`/api/channels/${id}`, { method: "DELETE" }));
}

export function setStanding(id: string, person: string, standing: "allowed" | "blocked"): Promise<ChannelView> {
  return refreshing(api(`/api/channels/${id}/people/${person}`, { method: "PUT", body: { standing } }));
}
