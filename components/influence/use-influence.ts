import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { ApiError, apiEvents, offline } from "@/lib/client/api";
import type { WireError } from "@/lib/errors";
import type { InfluenceEvent, InfluenceRequest } from "@/lib/lab/influence";
import type { Trace } from "@/lib/lab/influence-search";
import type { StatusEvent } from "@/lib/model/status";

export type Scored = Extract<InfluenceEvent, { type: "words" }>;

export interface Influence {
  waiting?: StatusEvent;
  scored?: Scored;
  /** In the order of their arrival. */
  traces: readonly Trace[];
}

const NOTHING: Influence = { traces: [] };

function fold(state: Influence, event: InfluenceEvent): Influence {
  if (event.type === "status") return { ...NOTHING, waiting: event };
  if (event.type === "words") return { ...NOTHING, scored: event };
  return event.type === "traced" ? { ...state, traces: [...state.traces, ...event.traces] } : state;
}

export async function readInfluence(
  body: InfluenceRequest,
  signal: AbortSignal,
  onProgress: (state: Influence) => void,
): Promise<Influence> {
  let state = NOTHING;
  const events = apiEvents<InfluenceEvent | ({ type: "error" } & WireError)>("/api/influence", { body, signal });
  for await (const event of events) {
    if (event.type === "done") return state;
    if (event.type === "error") throw new ApiError(event);
    state = fold(state, event);
    onProgress(state);
  }
  throw offline();
}

/** What is known so far. Leaving the screen stops the scoring, and a finished one is remembered for a while. */
export function useInfluence({ download, ...body }: InfluenceRequest): [Influence, UseQueryResult<Influence>] {
  const [partial, setPartial] = useState(NOTHING);
  const query = useQuery({
    queryKey: ["influence", body],
    queryFn: ({ signal, client }) =>
      readInfluence({ ...body, download }, signal, (state) => {
        if (download && state.scored && state.traces.length === 0)
          void client.invalidateQueries({ queryKey: ["embedded"] });
        setPartial(state);
      }),
    // A change of language makes every other query stale, and must not start the scoring again.
    staleTime: "static",
    retry: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  return [query.data ?? partial, query];
}
