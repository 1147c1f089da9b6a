import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { PersonaFile } from "@/lib/persona/types";
import type { PersonaVersion } from "@/lib/persona/versions";
import { api } from "../api";
import { personaPath } from "./personas";

/** Newest first. It is fetched again whenever the file changes. */
export function useVersions({ id, version }: PersonaFile): UseQueryResult<PersonaVersion[]> {
  return useQuery({
    queryKey: ["versions", id, version],
    queryFn: ({ signal }) => api(`${personaPath(id)}/versions`, { signal }),
    gcTime: 0,
  });
}
