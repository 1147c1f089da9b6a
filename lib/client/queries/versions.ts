import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { PersonaFile, PersonaVersion, VersionSummary } from "@/lib/persona/types";
import { api } from "../api";
import { personaPath } from "./personas";

/** Newest first, without the texts. It is fetched again whenever the file changes. */
export function useVersions({ id, version }: PersonaFile): UseQueryResult<VersionSummary[]> {
  return useQuery({
    queryKey: ["versions", id, version],
    queryFn: ({ signal }) => api(`${personaPath(id)}/history`, { signal }),
    gcTime: 0,
  });
}

export function useVersion(id: string, version: string | undefined): UseQueryResult<PersonaVersion> {
  return useQuery({
    queryKey: ["version", id, version],
    queryFn: version ? ({ signal }) => api(`${personaPath(id)}/versions/${version}`, { signal }) : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
  });
}
