import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ListedPersona, NamedFile } from "@/lib/persona/reference";
import type { PersonaFile, PersonaSummary } from "@/lib/persona/types";
import { api } from "../api";
import { getQueryClient } from "./client";

// Polling shows an edit on disk within a second, and holds none of the browser's six connections.
const WATCH_MS = 400;
/** Often enough for what shows a file without editing it. */
export const GLANCE_MS = 4000;
const WRITE_MS = 150;
const LIST_MS = 5000;

export function personaPath(id: string): string {
  return `/api/personas/${encodeURIComponent(id)}`;
}

export function usePersonas(): UseQueryResult<ListedPersona[]> {
  return useQuery({ queryKey: ["personas"], queryFn: () => api("/api/personas"), refetchInterval: LIST_MS });
}

/** By its id, or as `ID@published`. */
export function findPersona(personas: readonly ListedPersona[] = [], id?: string | null): PersonaSummary | undefined {
  return personas.flatMap((persona) => [persona, persona.published ?? persona]).find((persona) => persona.id === id);
}

export function usePersonaFile(id: string, everyMs = WATCH_MS): UseQueryResult<NamedFile> {
  return useQuery({
    queryKey: ["persona", id],
    async queryFn({ signal }) {
      const file = await api<PersonaFile>(personaPath(id), { signal });
      if (file.source) return file;
      // Many editors empty a file before they write it.
      await new Promise((resolve) => setTimeout(resolve, WRITE_MS));
      return api<PersonaFile>(personaPath(id), { signal });
    },
    refetchInterval: everyMs,
  });
}

async function adopt(file: PersonaFile): Promise<PersonaFile> {
  const client = getQueryClient();
  // A poll that left before the write must not bring the old text back.
  await client.cancelQueries({ queryKey: ["persona", file.id] });
  client.setQueryData(["persona", file.id], file);
  client.invalidateQueries({ queryKey: ["personas"] });
  return file;
}

export async function savePersona(id: string, source: string, version: string | null): Promise<PersonaFile> {
  return adopt(await api(personaPath(id), { method: "PUT", body: { source, version } }));
}

export async function restorePersona(id: string): Promise<PersonaFile> {
  return adopt(await api(`${personaPath(id)}/restore`, { body: {} }));
}
