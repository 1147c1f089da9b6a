import { pacer } from "@/lib/lab/pace";

// An answer of many megabytes is written piece by piece, so that making it does not hold the server.

const CHUNK_LENGTH = 64 * 1024;

type Pieces = Iterable<string> | AsyncIterable<string>;

/** The text of `JSON.stringify` for plain data, split between the entries of its first `depth` levels. */
export function* jsonPieces(value: unknown, depth: number, indent = "", margin = ""): Generator<string, void> {
  const isList = Array.isArray(value);
  const isSplit = depth > 0 && typeof value === "object" && value !== null;
  const entries = isSplit ? Object.entries(value).filter(([, entry]) => isList || entry !== undefined) : [];
  if (entries.length === 0) {
    const text = JSON.stringify(value ?? null, null, indent);
    yield margin ? text.replaceAll("\n", `\n${margin}`) : text;
    return;
  }
  const [newLine, space] = indent ? [`\n${margin}`, " "] : ["", ""];
  let before = isList ? "[" : "{";
  for (const [key, entry] of entries) {
    yield `${before}${newLine}${indent}${isList ? "" : `${JSON.stringify(key)}:${space}`}`;
    yield* jsonPieces(entry, depth - 1, indent, margin + indent);
    before = ",";
  }
  yield newLine + (isList ? "]" : "}");
}

export async function* jsonList(items: AsyncIterable<unknown>): AsyncGenerator<string, void> {
  let before = "[";
  for await (const item of items) {
    yield before + JSON.stringify(item);
    before = ",";
  }
  yield before === "[" ? "[]" : "]";
}

async function* toChunks(pieces: Pieces): AsyncGenerator<Uint8Array, void> {
  const pause = pacer();
  let text = "";
  for await (const piece of pieces) {
    text += piece;
    if (text.length < CHUNK_LENGTH) continue;
    yield Buffer.from(text);
    text = "";
    await pause();
  }
  if (text) yield Buffer.from(text);
}

/** The first chunk is made before it answers, so that an early fault is still an error's status. */
async function paced(pieces: Pieces, headers: Record<string, string>): Promise<Response> {
  const chunks = toChunks(pieces);
  const first = await chunks.next();
  const send = (controller: ReadableStreamDefaultController, next: IteratorResult<Uint8Array, void>): void =>
    next.done ? controller.close() : controller.enqueue(next.value);
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => send(controller, first),
    pull: async (controller) => send(controller, await chunks.next()),
    cancel: async () => void (await chunks.return()),
  });
  return new Response(body, { headers });
}

export function pacedJson(pieces: Pieces): Promise<Response> {
  return paced(pieces, { "content-type": "application/json; charset=utf-8" });
}

/** A download, which no browser shows as a page of this origin. `name` must be plain ASCII. */
export function pacedAttachment(name: string, pieces: Pieces): Promise<Response> {
  return paced(pieces, {
    "content-type": "application/octet-stream; charset=utf-8",
    "content-disposition": `attachment; filename="${name}"`,
  });
}
