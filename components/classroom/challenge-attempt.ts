import { create } from "zustand";
import type { ChallengeEvent } from "@/lib/classroom/challenge";
import type { Attempt } from "@/lib/classroom/types";
import { ApiError, apiEvents, offline, toWireError } from "@/lib/client/api";
import { getQueryClient } from "@/lib/client/queries/client";
import { writeLocal } from "@/lib/client/storage/local";
import { runTask } from "@/lib/client/tasks";
import type { WireError } from "@/lib/errors";

// An attempt belongs to no screen, since the teacher may move the class to a lesson while it runs.

export const ATTEMPT_TASK = "challenge";
export const LAST_ATTEMPT = "challenge-attempt";

interface AttemptState {
  progress?: { done: number; total: number };
  place?: number;
  error?: string;
}

export const useAttempt = create<AttemptState>(() => ({}));

async function play(source: string, signal: AbortSignal): Promise<Attempt> {
  const events = apiEvents<ChallengeEvent | ({ type: "error" } & WireError)>("/api/class/challenge", {
    body: { source },
    signal,
  });
  for await (const event of events) {
    if (event.type === "error") throw new ApiError(event);
    if (event.type === "attempt") return event;
    if (event.type === "progress") useAttempt.setState({ progress: event, place: undefined });
    else useAttempt.setState({ place: event.phase === "queue" ? event.position : undefined });
  }
  throw offline();
}

/** `onEnd` gets the attempt, or why there is none. */
export function startAttempt(id: string, source: string, onEnd: (outcome: Attempt | string) => void): Promise<void> {
  return runTask(ATTEMPT_TASK, async (signal) => {
    useAttempt.setState({}, true);
    // The last entry's score must not pass for this one's.
    writeLocal(LAST_ATTEMPT, undefined);
    const outcome = await play(source, signal).catch((thrown: unknown) => toWireError(thrown).message);
    if (typeof outcome === "string") useAttempt.setState({ error: outcome });
    else writeLocal(LAST_ATTEMPT, { id, attempt: outcome });
    getQueryClient().invalidateQueries({ queryKey: ["class"] });
    onEnd(outcome);
  });
}
