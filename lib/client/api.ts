import { AppError, type WireError } from "@/lib/errors";
import { inLocale, parseLocale } from "@/lib/text/locale";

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
  if (!refusal?.error) throw offline();
  const { error } = refusal;
  const late = error.details?.field ? await import("./field-errors").catch(() => undefined) : undefined;
  throw new ApiError(late?.inFormWords(error, body) ?? error);
}

export async function api<T>(path: string, options: ApiOptions = {}): Promise<T> {
  return (await send(path, options)).json();
}

// The server writes at least every 15 s, however long the model takes.
const SILENCE_MS = 45_000;

function silent(): ApiError {
  const text = [
    `The connection to the Soulscope server went silent for ${SILENCE_MS / 1000} s. Check your network, then retry.`,
    `与 Soulscope 服务器的连接已有 ${SILENCE_MS / 1000} 秒没有动静。请检查网络，然后重试。`,
  ] as const;
  return new ApiError({ code: "offline", message: inLocale(text, parseLocale(document.documentElement.lang)) });
}

/**
 * Yields the route's server-sent events. It throws unless the stream closes in good order.
 * `onOpen` is called once the server has taken the request.
 */
export async function* apiEvents<Event>(
  path: string,
  options: ApiOptions & { onOpen?(): void },
): AsyncGenerator<Event, void> {
  const ended = new AbortController();
  const { signal } = ended;
  // Not AbortSignal.any, which the phones of a class may be too old for.
  options.signal?.throwIfAborted();
  options.signal?.addEventListener("abort", () => ended.abort(), { once: true });
  async function unlessSilent<T>(waiting: Promise<T>): Promise<T> {
    const timer = setTimeout(() => ended.abort(silent()), SILENCE_MS);
    try {
      return await waiting;
    } catch (error) {
      signal.throwIfAborted();
      throw error instanceof ApiError ? error : offline();
    } finally {
      clearTimeout(timer);
    }
  }

  // Loaded late, since a page has no stream before its first question.
  const { createParser } = await unlessSilent(import("eventsource-parser"));
  const { body } = await unlessSilent(send(path, { ...options, signal }));
  const reader = body?.getReader();
  if (!reader) throw offline();
  options.onOpen?.();
  const decoder = new TextDecoder();
  const arrived: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
  try {
    for (;;) {
      const { value } = await unlessSilent(reader.read());
      if (value === undefined) return;
      parser.feed(decoder.decode(value, { stream: true }));
      for (const data of arrived.splice(0)) yield JSON.parse(data);
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}
