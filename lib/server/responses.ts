import { toAppError } from "@/lib/errors";
import { type Locale, parseLocale } from "@/lib/text/locale";
import { openAiError } from "./openai/response";

export function localeOf(request: Request): Locale {
  return parseLocale(request.headers.get("accept-language"));
}

/** The stated length lets a client that is still sending see that the answer is complete. */
function sized(text: string | Buffer<ArrayBuffer>, type: string, status: number): Response {
  const body = typeof text === "string" ? Buffer.from(text) : text;
  return new Response(body, {
    status,
    headers: { "content-type": `${type}; charset=utf-8`, "content-length": String(body.length) },
  });
}

export function jsonResponse(value: unknown, status = 200): Response {
  return sized(JSON.stringify(value ?? null), "application/json", status);
}

/** Encodes a long answer piece by piece, so that no one step holds the server. */
export async function gather(pieces: AsyncIterable<string>): Promise<Buffer<ArrayBuffer>> {
  const encoded: Buffer[] = [];
  for await (const piece of pieces) encoded.push(Buffer.from(piece));
  return Buffer.concat(encoded);
}

export async function jsonFromPieces(pieces: AsyncIterable<string>): Promise<Response> {
  return sized(await gather(pieces), "application/json", 200);
}

export function textResponse(text: string, status: number): Response {
  return sized(`${text}\n`, "text/plain", status);
}

export function errorResponse(cause: unknown, request: Request): Response {
  const error = toAppError(cause);
  // A client that leaves makes its handler throw, and that is no fault.
  if (error.code === "internal" && !request.signal.aborted) {
    console.error(`${request.method} ${new URL(request.url).pathname} failed:`, cause);
  }
  const locale = localeOf(request);
  const isOpenAi = new URL(request.url).pathname.startsWith("/v1/");
  const response = jsonResponse({ error: isOpenAi ? openAiError(error, locale) : error.toWire(locale) }, error.status);
  if (error.status === 401) response.headers.set("www-authenticate", "Bearer");
  const retryAfter = error.details?.retryAfter;
  if (typeof retryAfter === "number") {
    response.headers.set("retry-after", String(retryAfter));
    // Or a page on another site could not read it.
    response.headers.set("access-control-expose-headers", "retry-after");
  }
  return response;
}

/** A download, which no browser shows as a page of this origin. `name` must be plain ASCII. */
export function attachment(name: string, text: string | Buffer<ArrayBuffer>): Response {
  const response = sized(text, "application/octet-stream", 200);
  response.headers.set("content-disposition", `attachment; filename="${name}"`);
  return response;
}
