import { toAppError, type WireError } from "@/lib/errors";
import type { Locale } from "@/lib/text/locale";

const KEEP_ALIVE_MS = 15_000;
/** A page draws no more often than this, and each write that reaches it costs it more than the text in it. */
const GATHER_MS = 50;

const SSE_HEADERS = {
  "content-type": "text/event-stream; charset=utf-8",
  // Proxies must neither compress nor hold back the pieces.
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

export interface Audience {
  locale: Locale;
  signal: AbortSignal;
}

/** Turns a throw into a last `error` event. After an abort nobody is listening, so it just ends. */
export async function* endWithError<Event>(
  events: AsyncIterable<Event>,
  { locale, signal }: Audience,
): AsyncGenerator<Event | ({ type: "error" } & WireError), void> {
  try {
    yield* events;
  } catch (thrown) {
    if (signal.aborted) return;
    const error = toAppError(thrown);
    if (error.code === "internal") console.error(thrown);
    yield { type: "error", ...error.toWire(locale) };
  }
}

/** Runs a generator to its first value, so that an early failure can still be an HTTP refusal. */
export async function started<Event>(events: AsyncGenerator<Event, void>): Promise<AsyncGenerator<Event, void>> {
  const first = await events.next();
  return (async function* () {
    try {
      if (!first.done) yield first.value;
      yield* events;
    } finally {
      await events.return();
    }
  })();
}

/** Makes a test of whether an event only adds to text that is already flowing in its column. */
function watchFlow(): (event: object | string) => boolean {
  const flowing = new Set<unknown>();
  return (event) => {
    const { type, column } = event as { type?: string; column?: number };
    const wasFlowing = flowing.delete(column);
    if (type !== "text" && type !== "reasoning") return false;
    flowing.add(column);
    return wasFlowing;
  };
}

/**
 * One `data:` line for each event: JSON, or a string as it is. A reply's first piece and every other kind of event
 * leave at once. Later pieces that come in quick succession share a write. With `named`, an `event:` line gives its type.
 */
export function sseResponse(events: AsyncGenerator<object | string, void>, { named = false } = {}): Response {
  const encoder = new TextEncoder();
  const mayWait = watchFlow();
  let keepAlive: NodeJS.Timeout;
  let gathering: NodeJS.Timeout | undefined;
  let unsent = "";
  let sentAt = 0;
  let cancelled = false;

  function send(controller: ReadableStreamDefaultController): void {
    clearTimeout(gathering);
    if (unsent) controller.enqueue(encoder.encode(unsent));
    [gathering, unsent, sentAt] = [undefined, "", performance.now()];
  }
  function stopTimers(): void {
    clearInterval(keepAlive);
    clearTimeout(gathering);
  }

  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      keepAlive = setInterval(() => controller.enqueue(encoder.encode(": keep-alive\n\n")), KEEP_ALIVE_MS).unref();
    },
    async pull(controller) {
      try {
        do {
          const { done, value } = await events.next();
          if (cancelled) return;
          if (done) {
            send(controller);
            stopTimers();
            return controller.close();
          }
          if (named && typeof value === "object" && "type" in value) unsent += `event: ${value.type}\n`;
          unsent += `data: ${typeof value === "string" ? value : JSON.stringify(value)}\n\n`;
          // Even a piece that is due waits a tick, so that those which were read with it share its write.
          if (mayWait(value))
            gathering ??= setTimeout(send, Math.max(0, sentAt + GATHER_MS - performance.now()), controller);
          else send(controller);
          // A reader that falls behind holds the source back.
        } while (gathering && controller.desiredSize === 1);
      } catch (error) {
        // A write to a failed stream would throw in its timer, and end the process.
        stopTimers();
        await events.return();
        throw error;
      }
    },
    async cancel() {
      cancelled = true;
      stopTimers();
      await events.return();
    },
  });
  return new Response(body, { headers: SSE_HEADERS });
}
