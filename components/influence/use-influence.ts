import { useEffect, useState } from "react";
import { ApiError, apiEvents, offline, toWireError } from "@/lib/client/api";
import { replaceTask, useScreenTask } from "@/lib/client/tasks";
import type { WireError } from "@/lib/errors";
import type { InfluenceEvent, InfluenceRequest } from "@/lib/lab/influence";
import type { StatusEvent } from "@/lib/model/status";

export interface Influence {
  waiting?: StatusEvent;
  scored?: Extract<InfluenceEvent, { type: "words" }>;
  /** By section, as each arrives. */
  gains: Readonly<Record<string, number[]>>;
  error?: string;
}

/** Pass a memoised request. Leaving the screen stops the scoring. */
export function useInfluence(body: InfluenceRequest): Influence {
  const [state, setState] = useState<Influence>({ gains: {} });
  const task = useScreenTask();
  useEffect(() => {
    async function follow(signal: AbortSignal): Promise<void> {
      for await (const event of apiEvents<InfluenceEvent | ({ type: "error" } & WireError)>("/api/influence", {
        body,
        signal,
      })) {
        if (event.type === "done") return;
        if (event.type === "error") throw new ApiError(event);
        if (event.type === "status") setState({ gains: {}, waiting: event });
        if (event.type === "words") setState({ gains: {}, scored: event });
        if (event.type === "section") setState((old) => ({ ...old, gains: { ...old.gains, [event.id]: event.gains } }));
      }
      throw offline();
    }
    replaceTask(task, (signal) =>
      follow(signal).catch(
        (error: unknown) => signal.aborted || setState((old) => ({ ...old, error: toWireError(error).message })),
      ),
    );
  }, [task, body]);
  return state;
}
