import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Abilities } from "@/lib/server/routes/abilities";
import { useRole } from "../actor";
import { api } from "../api";
import { getQueryClient } from "./client";

const LIST_MS = 5000;

export function useAbilities(): UseQueryResult<Abilities> {
  return useQuery({
    queryKey: ["abilities"],
    queryFn: () => api("/api/abilities"),
    refetchInterval: LIST_MS,
    enabled: useRole() === "owner",
  });
}

export async function switchAbility(kind: keyof Abilities, name: string, on: boolean): Promise<void> {
  const abilities = await api(`/api/abilities/${kind}/${encodeURIComponent(name)}`, { method: "PUT", body: { on } });
  // A poll that left before the write must not flip the switch back.
  await getQueryClient().cancelQueries({ queryKey: ["abilities"] });
  getQueryClient().setQueryData(["abilities"], abilities);
}
