import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { z } from "zod";
import { messageOf } from "@/lib/errors";
import { ownerSchema, REQUESTER_HEADER, wireRequester } from "../requester";
import type { Call } from "./call";
import { completeChat } from "./completions";
import type { Engine } from "./engine";
import { readAhead } from "./read-ahead";
import { parse, RequestError } from "./request";
import { scoreText } from "./score";

const MAX_BODY_BYTES = 32 * 1024 * 1024;

const activity = { open: 0, lastEnd: Date.now() };
const IDLE_ROUTE = "POST /v1/idle";

/** A handler returns the JSON to send, or writes the response itself. */
const ROUTES: Record<string, (call: Call) => unknown> = {
  "POST /v1/chat/completions": completeChat,
  "POST /v1/score": scoreText,
  "POST /v1/read-ahead": readAhead,
  "POST /v1/forget": async ({ engine, body }) => {
    await engine.scheduler.forget(
      parse(z.object({ whose: z.union([z.array(ownerSchema), z.literal("all")]) }), body).whose,
    );
    return {};
  },
  "GET /v1/models": ({ engine }) => ({
    object: "list",
    data: [{ id: engine.id, object: "model", created: 0, owned_by: "embedded", context_length: engine.contextTokens }],
  }),
  "POST /v1/tokenize": ({ engine, body }) => ({
    counts: parse(z.object({ texts: z.array(z.string()) }), body).texts.map(
      (text) => engine.model.tokenize(text).length,
    ),
  }),
  [IDLE_ROUTE]: () => ({ ms: activity.open > 0 ? 0 : Date.now() - activity.lastEnd }),
};

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

async function readBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) throw new RequestError(413, "too_large", `The limit is ${MAX_BODY_BYTES} bytes.`);
  try {
    return size > 0 ? JSON.parse(Buffer.concat(chunks).toString()) : undefined;
  } catch (error) {
    throw new RequestError(400, "invalid_request", `The body must be JSON: ${messageOf(error)}`);
  }
}

function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

function sendError(response: ServerResponse, cause: unknown): void {
  const { status, code } = cause instanceof RequestError ? cause : { status: 500, code: "server_error" };
  const error = { message: messageOf(cause), type: status < 500 ? "invalid_request_error" : "server_error", code };
  if (response.headersSent) response.end(`data: ${JSON.stringify({ error })}\n\n`);
  else sendJson(response, status, { error });
}

/** Listens on a free loopback port, and returns it. */
export async function serve(engine: Engine, secret: string): Promise<number> {
  const server = createServer(async (request, response) => {
    const route = `${request.method} ${request.url}`;
    const disconnect = new AbortController();
    response.once("close", () => disconnect.abort());
    if (route !== IDLE_ROUTE) {
      activity.open++;
      response.once("close", () => Object.assign(activity, { open: activity.open - 1, lastEnd: Date.now() }));
    }
    try {
      if (!timingSafeEqual(digest(request.headers.authorization ?? ""), digest(`Bearer ${secret}`))) {
        throw new RequestError(401, "invalid_api_key", "The key is wrong.");
      }
      const handle = ROUTES[route];
      if (!handle) throw new RequestError(404, "not_found", `There is no route ${route}.`);
      const header = request.headers[REQUESTER_HEADER];
      const requester = typeof header === "string" ? parse(wireRequester, JSON.parse(header)) : undefined;
      const value = await handle({
        engine,
        body: await readBody(request),
        requester,
        response,
        signal: disconnect.signal,
      });
      if (!response.headersSent) sendJson(response, 200, value);
    } catch (error) {
      if (!disconnect.signal.aborted) sendError(response, error);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}
