import { createParser } from "eventsource-parser";
import { AppError, type WireError } from "@/lib/errors";
import { inLocale, parseLocale } from "@/lib/text/locale";
import { inFormWords } from "./field-errors";

export class ApiError extends Error {
  constructor(readonly wire: WireError) {
    super(wire.message);
  }
}

export function toWireError(error: unknown): WireError {
  if (error instanceof ApiError) return error.wire;
  if (error instanceof AppError) return error.toWire(parseLocale(document.documentElement.lang));
  return { code: "internal", message: error instanceof Error ? error.message : String(error) };
}

export function offline(): ApiError {
  const text = [
    "Cannot reach the Soulscope server. Check that it is running and that you are online, then retry.",
    "连不上 Soulscope 服务器。请确认它仍在运行、网络正常，然后重试。",
  ] as const;
  return new ApiError({ code: "offline", message: inLocale(text, parseLocale(document.documentElement.lang)) });
}

interface ApiOptions {
  method?: "GET" | "POST" | "PUT" | "DELETE";
  /** Sent as JSON, unless it is a file. */
  body?: unknown;
  signal?: AbortSignal;
}

async function send(path: string, { body, method = body === undefined ? "GET" : "POST", signal }: ApiOptions) {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method,
    signal,
    // The server words its errors in the language of the page.
    headers: {
      "accept-language": document.documentElement.lang,
      "content-type": isFile ? "application/octet-stream" : "application/json",
    },
    body: isFile ? body : JSON.stringify(body),
  }).catch((error: unknown) => Promise.reject(signal?.aborted ? error : offline()));
  if (response.ok) return response;
  const refusal: { error?: WireError } | null = await response.json().catch(() => null);
  throw refusal?.error ? new ApiError(inFormWords(refusal.error, body)) : offline();
}

export async function api<T>(path: string, options: ApiOptions = {}): Promise<T> {
  return (await send(path, options)).json();
}

/** Yields the route's server-sent events. It throws unless the stream closes in good order. */
export async function* apiEvents<Event>(path: string, options: ApiOptions): AsyncGenerator<Event, void> {
  const reader = (await send(path, options)).body?.pipeThrough(new TextDecoderStream()).getReader();
  if (!reader) throw offline();
  const arrived: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
  try {
    for (;;) {
      const { value } = await reader
        .read()
        .catch((error) => Promise.reject(options.signal?.aborted ? error : offline()));
      if (value === undefined) return;
      parser.feed(value);
      for (const data of arrived.splice(0)) yield JSON.parse(data);
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}
