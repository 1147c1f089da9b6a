import { useState } from "react";
import type { WireEvent } from "@/lib/agent/events";
import { applyEvent, EMPTY_REPLY, interrupt, type Reply } from "@/lib/chat/reply";
import type { ModelChoice } from "@/lib/model/types";
import { apiEvents, offline, toWireError } from "../api";
import { runTask, stopTask, useScreenTask } from "../tasks";

type DraftEvent = WireEvent | { type: "draft"; body: string };

export interface Drafting {
  /** `body` arrives last, once the server has found it usable. */
  reply?: Reply & { body?: string };
  start(description: string): Promise<void>;
  stop(): void;
}

/** Has the model write a persona. Leaving the screen stops it. */
export function useDrafting(model?: ModelChoice): Drafting {
  const [reply, setReply] = useState<Drafting["reply"]>();
  const task = useScreenTask();

  async function write(description: string, signal: AbortSignal): Promise<void> {
    let latest: NonNullable<Drafting["reply"]> = EMPTY_REPLY;
    let fault: unknown = offline();
    setReply(latest);
    try {
      for await (const event of apiEvents<DraftEvent>("/api/draft-persona", { body: { description, model }, signal })) {
        latest = event.type === "draft" ? { ...latest, body: event.body } : applyEvent(latest, event, 0);
        setReply(latest);
      }
    } catch (error) {
      fault = error;
    }
    setReply(interrupt(latest, signal.aborted ? undefined : toWireError(fault)));
  }

  return {
    reply,
    start: (description) => runTask(task, (signal) => write(description, signal)),
    stop: () => stopTask(task),
  };
}
