import type { z } from "zod";
import { AppError, messageOf } from "@/lib/errors";
import { decodeText } from "@/lib/text/decode";
import { issueWords } from "@/lib/text/issue-words";

export const MAX_BODY_BYTES = 8 * 1024 * 1024;
const SMALL_BODY_BYTES = 1024 * 1024;

const smallRequests = new WeakSet<Request>();

/** Lowers the limit for this request, whichever route reads it. */
export function keepSmall(request: Request): void {
  smallRequests.add(request);
}

function tooLarge(limit: number): AppError {
  const megabytes = limit / 1024 / 1024;
  return new AppError("too_large", 413, [
    `The request is over the limit of ${megabytes} MB. Send less at a time.`,
    `请求超过了 ${megabytes} MB 的上限。请分次发送。`,
  ]);
}

/** Stops at the limit, so that memory stays bounded whatever Content-Length claims. */
export async function readBytes(request: Request, most: number = MAX_BODY_BYTES): Promise<Uint8Array> {
  const limit = smallRequests.has(request) ? Math.min(most, SMALL_BODY_BYTES) : most;
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge(limit);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > limit) throw tooLarge(limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Without this, zod builds an issue for each of a million wrong items, and only the first is shown. */
const FIRST_ISSUE_ONLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

export function validate<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, FIRST_ISSUE_ONLY);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path.join(".") || "body";
  const reason = issue && issueWords(issue);
  throw new AppError(
    "bad_request",
    400,
    [`Correct "${field}" in the request: ${issue?.message}.`, `请更正请求中的“${field}”：${reason?.[1]}。`],
    { details: { field, reason } },
  );
}

export async function readJson<T>(request: Request, schema: z.ZodType<T>, mostBytes?: number): Promise<T> {
  return parseJson(decodeText(await readBytes(request, mostBytes)), schema);
}

/** For a route whose fields are all optional, where no body counts as `{}`. */
export async function readOptionalJson<T>(request: Request, schema: z.ZodType<T>): Promise<T> {
  const bytes = await readBytes(request);
  return parseJson(bytes.length === 0 ? "{}" : decodeText(bytes), schema);
}

function parseJson<T>(text: string | null | undefined, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(text ?? "");
  } catch (cause) {
    throw new AppError("bad_json", 400, [
      `The request body must be JSON: ${messageOf(cause)}.`,
      `请求体必须是 JSON：${messageOf(cause)}。`,
    ]);
  }
  return validate(schema, value);
}
