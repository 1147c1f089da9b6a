import type { ClassStep } from "@/lib/classroom/types";
import { oneOf } from "@/lib/errors";
import { toWireError } from "../api";
import { toastError } from "../toasts";
import { changeBoard } from "./classes";

const RETRY_MS = 1000;
const mayPass = oneOf("offline", "database_down", "database_busy");

/** By class, the step that the server has yet to confirm. */
const owed = new Map<string, ClassStep>();

/** Moves one at a time, so that none overtakes another, and sends the latest until a server that was away is back. */
export async function leadTo(id: string, to: ClassStep): Promise<void> {
  const isSending = owed.has(id);
  owed.set(id, to);
  if (isSending) return;
  let hasWarned = false;
  for (let step = owed.get(id); step; step = owed.get(id)) {
    try {
      await changeBoard(id, { step });
    } catch (error) {
      const isPassing = mayPass(toWireError(error));
      if (!isPassing || !hasWarned) toastError(error);
      hasWarned = true;
      if (isPassing) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        continue;
      }
    }
    if (owed.get(id) === step) owed.delete(id);
  }
}

/** It waits for a server that is away, even once the teacher has left the step: the room has seen the answer. */
export async function closeVote(id: string, at: ClassStep): Promise<void> {
  for (;;) {
    const fault = await changeBoard(id, { vote: { ...at, closed: true } }).then(() => undefined, toWireError);
    if (!mayPass(fault)) return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
