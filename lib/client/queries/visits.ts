import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { MAX_HISTORY, type PastMessage } from "@/lib/lab/suite-types";
import type { VisitDetail, VisitList } from "@/lib/publish/author-types";
import type { StoredTurn } from "@/lib/publish/types";
import { api } from "../api";
import { PUBLICATIONS, publicationPath, refreshPublications, WATCHED } from "./publications";

function visitsPath(publication: string, visit?: string): string {
  return `${publicationPath(publication)}/visits${visit === undefined ? "" : `/${encodeURIComponent(visit)}`}`;
}

export function useVisits(publication: string, page: number): UseQueryResult<VisitList> {
  return useQuery<VisitList>({
    queryKey: [PUBLICATIONS, publication, "visits", page],
    queryFn: () => api(`${visitsPath(publication)}?page=${page}`),
    placeholderData: keepPreviousData,
    ...WATCHED,
  });
}

const fetchVisit = (publication: string, visit: string, from?: number): Promise<VisitDetail> =>
  api(visitsPath(publication, visit) + (from ? `?from=${from}` : ""));

export function useVisit(publication: string, visit: string, from?: number): UseQueryResult<VisitDetail> {
  return useQuery({
    queryKey: [PUBLICATIONS, publication, "visit", visit, from],
    queryFn: () => fetchVisit(publication, visit, from),
    placeholderData: keepPreviousData,
    ...WATCHED,
  });
}

/** Without `visit`, all of them. */
export async function deleteVisits(publication: string, visit?: string): Promise<void> {
  await api(visitsPath(publication, visit), { method: "DELETE" }).finally(refreshPublications);
}

export async function markSeen(publication: string, body: { visit?: string; turns?: number[] }): Promise<void> {
  await api(`${publicationPath(publication)}/seen`, { body }).finally(refreshPublications);
}

export function isSpoken(message: { role: string; content: string }): message is PastMessage {
  return (message.role === "user" || message.role === "assistant") && message.content.trim() !== "";
}

/** What was said before a turn, as a test keeps it. The turns on screen may begin later than that. */
export async function historyBefore(publication: string, visit: string, turn: StoredTurn): Promise<PastMessage[]> {
  const { turns } = await fetchVisit(publication, visit, Math.max(1, turn.number - MAX_HISTORY / 2));
  const earlier = turns
    .filter(({ number, reply }) => number < turn.number && reply.trim())
    .flatMap(({ question, reply }) => [
      { role: "user", content: question },
      { role: "assistant", content: reply },
    ]);
  return (turn.before ?? earlier).filter(isSpoken).slice(-MAX_HISTORY);
}
