import { toAppError, type WireError } from "@/lib/errors";
import type { Locale } from "@/lib/text/locale";

const KEEP_ALIVE_MS = 15_000;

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

/** One `data:` line for each event: JSON, or a string as it is. */
export function sseResponse(events: AsyncGenerator<object | string, void>): Response {
  const encoder = new TextEncoder();
  let keepAlive: NodeJS.Timeout;
  let cancelled = false;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      keepAlive = setInterval(() => controller.enqueue(encoder.encode(": keep-alive\n\n")), KEEP_ALIVE_MS).unref();
    },
    async pull(controller) {
      try {
        const { done, value } = await events.next();
        if (cancelled) return;
        if (done) {
          clearInterval(keepAlive);
          controller.close();
        } else
          controller.enqueue(encoder.encode(`data: ${typeof value === "string" ? value : JSON.stringify(value)}\n\n`));
      } catch (error) {
        // A keep-alive written to a failed stream would throw in its timer, and end the process.
        clearInterval(keepAlive);
        await events.return();
        throw error;
      }
    },
    async cancel() {
      cancelled = true;
      clearInterval(keepAlive);
      await events.return();
    },
  });
  return new Response(body, { headers: SSE_HEADERS });
}
