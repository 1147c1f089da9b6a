import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Handler } from "./dispatch";

/** How long a refused client may go on sending before it is cut off. */
const DISCARD_MS = 10_000;

type Chunks = AsyncIterableIterator<Uint8Array>;

/** The Host header stays as it came, for the access check; the URL only has to parse. */
export function toRequest(incoming: IncomingMessage, init: RequestInit = {}): Request {
  const headers = new Headers({ host: "" });
  for (const [name, value] of Object.entries(incoming.headers)) headers.set(name, String(value));
  const base = `http://${incoming.headers.host}`;
  const origin = URL.canParse(base) ? new URL(base).origin : "http://invalid";
  return new Request(origin + incoming.url, { ...init, headers });
}

function toStream(chunks: Chunks): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    },
    { highWaterMark: 0 },
  );
}

/** Closing on unread bytes resets the connection, and the client would lose the refusal that we just sent. */
async function discard(incoming: IncomingMessage, chunks: Chunks): Promise<void> {
  const timer = setTimeout(() => incoming.destroy(), DISCARD_MS);
  try {
    while (!(await chunks.next()).done);
  } finally {
    clearTimeout(timer);
  }
}

async function pump(body: ReadableStream<Uint8Array>, outgoing: ServerResponse, signal: AbortSignal): Promise<void> {
  const reader = body.getReader();
  const cancel = () => void reader.cancel().catch(() => undefined);
  if (signal.aborted) return cancel();
  signal.addEventListener("abort", cancel);
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      if (!outgoing.write(next.value)) await once(outgoing, "drain", { signal });
    }
  } finally {
    signal.removeEventListener("abort", cancel);
  }
}

/** Runs a `Request` handler for one Node request. The request's signal aborts when the client leaves early. */
export async function serveWith(handler: Handler, incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const controller = new AbortController();
  const { method } = incoming;
  const chunks: Chunks = incoming[Symbol.asyncIterator]();
  const body = method === "GET" || method === "HEAD" ? null : toStream(chunks);
  const init = { method, body, signal: controller.signal, duplex: "half" };
  const request = toRequest(incoming, init);
  const abort = () => controller.abort();
  if (outgoing.destroyed) return;
  outgoing.once("close", abort);
  try {
    const response = await handler(request);
    outgoing.writeHead(response.status, [...response.headers].flat());
    if (method === "HEAD") await response.body?.cancel();
    else if (response.body) {
      if (!response.headers.has("content-length")) outgoing.flushHeaders();
      await pump(response.body, outgoing, controller.signal);
    }
    if (body && !incoming.readableEnded) await discard(incoming, chunks).catch(() => undefined);
    outgoing.end();
  } catch (error) {
    // Reading the request here also keeps it alive: once collected, its signal would stop following ours.
    if (request.signal.aborted) return;
    abort();
    throw error;
  } finally {
    outgoing.off("close", abort);
  }
}
