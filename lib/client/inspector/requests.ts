import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { RequestEvent } from "@/lib/agent/events";
import type { Answer } from "@/lib/chat/types";
import { requestsOf } from "../chat/stored-requests";

/** A reply's requests, one for each model call. They are in the browser's storage, so no network is needed. */
export function useRequests(answer: Answer | undefined): UseQueryResult<RequestEvent[]> {
  return useQuery({
    queryKey: ["requests", answer?.chatId, answer?.id, answer?.requests?.length ?? answer?.outcome],
    queryFn: () => (answer ? requestsOf(answer) : []),
    initialData: answer?.requests,
    networkMode: "always",
    gcTime: 0,
  });
}
