import { useEffect, useRef } from "react";
import { create } from "zustand";
import { describeWait } from "@/components/reply/reply-body";
import type { SiegeEvent } from "@/lib/classroom/siege/types";
import { ApiError, apiEvents, offline, toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { refreshSieges, siegePath } from "@/lib/client/queries/sieges";
import { runTask, useRunning } from "@/lib/client/tasks";
import { replyText } from "@/lib/client/translations/reply";
import type { WireError } from "@/lib/errors";
import type { StatusEvent } from "@/lib/model/status";

// A move belongs to no screen, since the teacher may change the round while it runs.

type Kind = "attacks" | "patch" | "rehearsal";

interface MoveState {
  text?: string;
  status?: StatusEvent;
  progress?: { done: number; total: number };
  error?: string;
}

const useMoves = create<Record<string, MoveState | undefined>>(() => ({}));
const keyOf = (siege: string, kind: Kind): string => `siege:${siege}:${kind}`;

function fold(state: MoveState, event: SiegeEvent): MoveState {
  if (event.type === "status") return { ...state, status: event };
  if (event.type === "text") return { text: (state.text ?? "") + event.text };
  return event.type === "progress" ? { progress: event } : {};
}

export function startMove(siege: string, kind: Kind, body: object = {}): Promise<void> {
  const key = keyOf(siege, kind);
  const set = (state: MoveState): void => useMoves.setState({ [key]: state });
  async function follow(signal: AbortSignal): Promise<void> {
    const path = `${siegePath(siege)}/${kind}`;
    for await (const event of apiEvents<SiegeEvent | ({ type: "error" } & WireError)>(path, { body, signal })) {
      if (event.type === "error") throw new ApiError(event);
      if (event.type === "done") return;
      set(fold(useMoves.getState()[key] ?? {}, event));
      if (kind !== "attacks" && event.type === "progress") void refreshSieges();
    }
    throw offline();
  }
  return runTask(key, async (signal) => {
    set({});
    const error = await follow(signal).catch((thrown: unknown) => toWireError(thrown).message);
    // A server that is away would hold the error back while it is asked again.
    if (error) void refreshSieges();
    else await refreshSieges();
    set(error ? { error } : {});
  });
}

export function useMove(siege: string, kind: Kind): MoveState & { isRunning: boolean; wait: string } {
  const key = keyOf(siege, kind);
  const state = useMoves((all) => all[key]) ?? {};
  return { ...state, isRunning: useRunning(key), wait: describeWait(state.status, useText(replyText)) };
}

/** An error is dropped once `cause` changes, such as a pause that has ended. */
export function useErrorsUntil(siege: string, cause: string): void {
  const last = useRef(cause);
  useEffect(() => {
    if (last.current === cause) return;
    last.current = cause;
    for (const key of [keyOf(siege, "attacks"), keyOf(siege, "patch")])
      if (useMoves.getState()[key]?.error) useMoves.setState({ [key]: {} });
  }, [siege, cause]);
}
