import type { WireEvent } from "@/lib/agent/events";
import { abandon, applyEvent, interrupt, type Reply } from "@/lib/chat/reply";
import { apiEvents, offline, toWireError } from "./api";
import { getQueryClient } from "./queries/client";

// Drawing each token would cost more than reading them; twenty times a second looks the same.
const DRAW_EVERY_MS = 50;
// Text that comes faster than a line for each draw cannot be read as it goes by, and is drawn down to half as often.
const LINE_LENGTH = 50;
const DRAW_AT_LEAST_EVERY_MS = 100;

// A browser ends a page's requests at some time between the start of a navigation and its end.
const LEAVING_TAKES_MS = 10_000;
const LEAVING = ["beforeunload", "pagehide"];

export interface Stream {
  path: string;
  body: unknown;
  signal: AbortSignal;
  /** The server has taken the request. */
  onOpen?(): void;
}

interface StreamOptions<R> extends Stream {
  /** One for a chat, or one for each column of a comparison. */
  replies: readonly R[];
  onProgress(replies: readonly R[]): void;
}

function refreshEmbeddedState(): void {
  getQueryClient().invalidateQueries({ queryKey: ["embedded"] }, { cancelRefetch: false });
}

function lengthOf(replies: readonly Reply[]): number {
  return replies.reduce((sum, { content, reasoning = "" }) => sum + content.length + reasoning.length, 0);
}

function pauseAt(charactersPerMs: number): number {
  const lines = (charactersPerMs * DRAW_EVERY_MS) / LINE_LENGTH;
  return lines > 1 ? Math.min(lines * DRAW_EVERY_MS, DRAW_AT_LEAST_EVERY_MS) : DRAW_EVERY_MS;
}

/** Runs turns to their end, and never throws: a fault becomes each unfinished reply's outcome. */
export async function streamReplies<R extends Reply>(options: StreamOptions<R>): Promise<R[]> {
  const { path, body, signal, onOpen, onProgress } = options;
  const replies = [...options.replies];
  const askedAt = replies.map(() => performance.now());
  let timer: ReturnType<typeof setTimeout> | undefined;
  let drawn = { at: 0, length: lengthOf(replies), pauseMs: 0 };
  const draw = (): void => {
    timer = undefined;
    const [at, length] = [performance.now(), lengthOf(replies)];
    drawn = { at, length, pauseMs: pauseAt((length - drawn.length) / (at - drawn.at)) };
    onProgress([...replies]);
  };

  let leftAt = Number.NEGATIVE_INFINITY;
  const leave = (): void => {
    leftAt = performance.now();
  };
  for (const name of LEAVING) window.addEventListener(name, leave);

  let fault: unknown = offline();
  try {
    for await (const { column = 0, ...event } of apiEvents<WireEvent & { column?: number }>(path, {
      body,
      signal,
      onOpen,
    })) {
      const reply = replies[column];
      if (!reply) continue;
      // A download is no part of the time to the first token.
      if (event.type === "request" && reply.waiting) askedAt[column] = performance.now();
      if (event.type === "status" && event.phase !== reply.waiting?.phase) refreshEmbeddedState();
      replies[column] = applyEvent(reply, event, performance.now() - (askedAt[column] ?? 0));
      timer ??= setTimeout(draw, Math.max(0, drawn.at + drawn.pauseMs - performance.now()));
    }
  } catch (error) {
    fault = error;
  }
  clearTimeout(timer);
  for (const name of LEAVING) window.removeEventListener(name, leave);
  refreshEmbeddedState();
  const error = signal.aborted ? undefined : toWireError(fault);
  const hasLeft = error?.code === "offline" && performance.now() - leftAt < LEAVING_TAKES_MS;
  return replies.map((reply) => (hasLeft ? abandon(reply) : interrupt(reply, error)));
}
