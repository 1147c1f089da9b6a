import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Memory, MemoryList, Remembered } from "@/lib/agent/memory/types";
import { api } from "../api";
import { getQueryClient } from "./client";
import { personaPath } from "./personas";

const pathOf = (persona: string): string => `${personaPath(persona)}/memories`;

async function refreshing<T>(persona: string, change: Promise<T>): Promise<T> {
  try {
    return await change;
  } finally {
    await getQueryClient().invalidateQueries({ queryKey: ["memories", persona] });
  }
}

export function useMemories(persona: string): UseQueryResult<MemoryList> {
  return useQuery({ queryKey: ["memories", persona], queryFn: () => api(pathOf(persona)), staleTime: 0 });
}

/** `read` tells whether the persona, or its draft `source`, will be shown the memory. */
export function addMemory(
  persona: string,
  body: { text: string; createdAt?: number; source?: string },
): Promise<Remembered & { read: boolean }> {
  return refreshing(persona, api(pathOf(persona), { body }));
}

export function editMemory(persona: string, id: string, text: string): Promise<Memory> {
  return refreshing(persona, api(`${pathOf(persona)}/${id}`, { method: "PUT", body: { text } }));
}

/** Resolves to the function that undoes it. */
export async function deleteMemory(persona: string, id: string): Promise<() => Promise<unknown>> {
  const { text, createdAt } = await refreshing(persona, api<Memory>(`${pathOf(persona)}/${id}`, { method: "DELETE" }));
  return () => addMemory(persona, { text, createdAt });
}
