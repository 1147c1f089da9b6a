import type { WireEvent } from "@/lib/agent/events";
import { applyEvent, interrupt, type Reply } from "@/lib/chat/reply";
import { apiEvents, offline, toWireError } from "./api";
import { getQueryClient } from "./queries/client";

// Drawing each token would cost more than reading them; twenty times a second looks the same.
const DRAW_EVERY_MS = 50;

interface StreamOptions<R> {
  path: string;
  body: unknown;
  signal: AbortSignal;
  /** One for a chat, or one for each column of a comparison. */
  replies: readonly R[];
  onProgress(replies: readonly R[]): void;
}

function refreshEmbeddedState(): void {
  getQueryClient().invalidateQueries({ queryKey: ["embedded"] }, { cancelRefetch: false });
}

/** Runs turns to their end, and never throws: a fault becomes each unfinished reply's outcome. */
export async function streamReplies<R extends Reply>(options: StreamOptions<R>): Promise<R[]> {
  const { path, body, signal, onProgress } = options;
  const replies = [...options.replies];
  const askedAt = replies.map(() => performance.now());
  let timer: ReturnType<typeof setTimeout> | undefined;
  let drawnAt = 0;
  const draw = (): void => {
    timer = undefined;
    drawnAt = performance.now();
    onProgress([...replies]);
  };

  let fault: unknown = offline();
  try {
    for await (const { column = 0, ...event } of apiEvents<WireEvent & { column?: number }>(path, { body, signal })) {
      const reply = replies[column];
      if (!reply) continue;
      // A download is no part of the time to the first token.
      if (event.type === "request" && reply.waiting) askedAt[column] = performance.now();
      if (event.type === "status" && event.phase !== reply.waiting?.phase) refreshEmbeddedState();
      replies[column] = applyEvent(reply, event, performance.now() - (askedAt[column] ?? 0));
      timer ??= setTimeout(draw, Math.max(0, drawnAt + DRAW_EVERY_MS - performance.now()));
    }
  } catch (error) {
    fault = error;
  }
  clearTimeout(timer);
  refreshEmbeddedState();
  return replies.map((reply) => interrupt(reply, signal.aborted ? undefined : toWireError(fault)));
}
