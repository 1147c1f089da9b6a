import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Outlook } from "@/lib/publish/author-types";
import type { KeySummary } from "@/lib/publish/keys";
import type { Grant, PublicationLimits, PublicationView } from "@/lib/publish/types";
import { api } from "../api";
import { getQueryClient } from "./client";
import { GLANCE_MS, personaPath } from "./personas";

export const PUBLICATIONS = "publications";
export const PUBLISHED_PAGE = "/personas/published";

/** Visitors and other tabs change all of this, and an old answer would be shown as the state of things. */
export const WATCHED = { refetchInterval: GLANCE_MS, gcTime: 0 };

export const publicationPath = (id: string): string => `/api/publications/${encodeURIComponent(id)}`;

export const refreshPublications = (): Promise<void> =>
  getQueryClient().invalidateQueries({ queryKey: [PUBLICATIONS] });

export const isOnAir = ({ live, persona }: PublicationView): boolean => live !== null && persona !== null;

export function usePublications(): UseQueryResult<PublicationView[]> {
  return useQuery({ queryKey: [PUBLICATIONS], queryFn: () => api("/api/publications"), ...WATCHED });
}

export type Subject = { persona: string } | { publication: string };

/** Null for a persona that was never published. */
export function usePublication(subject: Subject): UseQueryResult<PublicationView | null> {
  const path = "persona" in subject ? `${personaPath(subject.persona)}/publish` : publicationPath(subject.publication);
  return useQuery({ queryKey: [PUBLICATIONS, path], queryFn: () => api(path), ...WATCHED });
}

/** Asked afresh, since another tab may just have published it. */
export async function isPublishedNow(persona: string): Promise<boolean> {
  const view = await api<PublicationView | null>(`${personaPath(persona)}/publish`);
  return view !== null && isOnAir(view);
}

export function useOutlook(persona: string | null, grants: Grant[]): UseQueryResult<Outlook> {
  return useQuery<Outlook>({
    queryKey: [PUBLICATIONS, "outlook", persona, grants],
    queryFn: persona === null ? skipToken : () => api(`${personaPath(persona)}/publish/preview`, { body: { grants } }),
    placeholderData: keepPreviousData,
    ...WATCHED,
  });
}

/** It names the version, so that the text on screen is published even if the file has just changed. */
export async function publishPersona({ persona, version }: Outlook, grants: Grant[]): Promise<void> {
  await api(`${personaPath(persona)}/publish`, { body: { version, grants } }).finally(refreshPublications);
}

export interface PublicationChange {
  live?: number | null;
  /** What is believed to be live. */
  from?: number | null;
  limits?: Partial<PublicationLimits>;
  origins?: string[];
  retentionDays?: number;
}

export async function changePublication(id: string, body: PublicationChange): Promise<void> {
  await api(publicationPath(id), { method: "PUT", body }).finally(refreshPublications);
}

/** The list is read afresh, since another tab may have added to it. */
export async function changeOrigins(id: string, change: (origins: string[]) => string[]): Promise<void> {
  const { settings } = await api<PublicationView>(publicationPath(id));
  await changePublication(id, { origins: change(settings.origins) });
}

export function useKeys(id: string): UseQueryResult<KeySummary[]> {
  return useQuery({
    queryKey: [PUBLICATIONS, id, "keys"],
    queryFn: () => api(`${publicationPath(id)}/keys`),
    ...WATCHED,
  });
}

export function createKey(id: string, name: string): Promise<KeySummary & { secret: string }> {
  return api<KeySummary & { secret: string }>(`${publicationPath(id)}/keys`, { body: { name } }).finally(
    refreshPublications,
  );
}

export async function revokeKey({ publication, id }: KeySummary): Promise<void> {
  await api(`${publicationPath(publication)}/keys/${id}`, { method: "DELETE" }).finally(refreshPublications);
}
