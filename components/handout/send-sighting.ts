import type { Sighting } from "@/lib/classroom/handout/types";
import { api, toWireError } from "@/lib/client/api";
import { toastError } from "@/lib/client/toasts";
import { oneOf } from "@/lib/errors";

const RETRY_MS = 1000;
const mayPass = oneOf("offline", "database_down", "database_busy");

let sending: Promise<void> = Promise.resolve();

async function send(classId: string, body: Sighting): Promise<void> {
  for (;;) {
    try {
      await api(`/api/classes/${classId}/steps`, { body });
      return;
    } catch (error) {
      const fault = toWireError(error);
      if (!mayPass(fault)) {
        // A class that was deleted needs no handout.
        if (fault.code !== "not_found") toastError(error);
        return;
      }
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** One at a time, so that the order is the room's. It waits for a server that is away, even once the step is left. */
export function sendSighting(classId: string, sighting: Sighting): Promise<void> {
  sending = sending.then(() => send(classId, sighting));
  return sending;
}
