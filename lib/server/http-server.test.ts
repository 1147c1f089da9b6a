import { once } from "node:events";
import { get, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { createAccess } from "@/lib/http/access";
import { readBytes } from "@/lib/http/body";
import type { Handler } from "./dispatch";
import { closeServer, listen, siteListener } from "./http-server";
import type { Pages } from "./pages";
import { errorResponse, jsonResponse } from "./responses";

const echoHeaders: Pages = { dev: false, render: async ({ headers }, out) => void out.end(JSON.stringify(headers)) };
const countBytes: Handler = (request) =>
  readBytes(request).then(
    (bytes) => jsonResponse(bytes.length),
    (error) => errorResponse(error, request),
  );

async function start(handler: Handler = countBytes, token?: string) {
  const server = await listen("127.0.0.1", 0);
  onTestFinished(() => closeServer(server));
  server.on(
    "request",
    siteListener({ access: createAccess({ host: "127.0.0.1", token }), handler, pages: echoHeaders }),
  );
  const { port } = server.address() as AddressInfo;
  const open = async (path: string, headers?: OutgoingHttpHeaders): Promise<IncomingMessage> =>
    (await once(get({ host: "127.0.0.1", port, path, headers, agent: false }), "response"))[0];
  return { port, open, url: `http://127.0.0.1:${port}` };
}

test("passes a body on whole, and refuses an endless one", async () => {
  const { url } = await start();
  expect(await (await fetch(`${url}/api/x`, { method: "POST", body: new Uint8Array(3e6) })).json()).toBe(3e6);
  let pieces = 0;
  const body = new ReadableStream({ pull: (c) => (pieces++ < 200 ? c.enqueue(new Uint8Array(1e5)) : c.close()) });
  const init = { method: "POST", body, duplex: "half" };
  expect((await fetch(`${url}/api/x`, init)).status).toBe(413);
});

test("a 413 reaches a client that reads only after it has sent everything", async () => {
  const { port } = await start();
  const socket = connect(port, "127.0.0.1").pause();
  socket.write("POST /api/x HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: 40000000\r\n\r\n");
  expect(await new Promise((resolve) => socket.write(Buffer.alloc(4e7), resolve))).toBeFalsy();
  expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*"too_large"/s);
});

test("a disconnect aborts the request and cancels its stream; a normal end does neither", async () => {
  const signals: AbortSignal[] = [];
  const cancel = vi.fn();
  const { open } = await start(async (request) => {
    signals.push(request.signal);
    return request.url.endsWith("whole") ? jsonResponse(1) : new Response(new ReadableStream({ cancel }));
  });
  await text(await open("/api/whole"));
  (await open("/api/stream")).destroy();
  await vi.waitFor(() => expect(cancel).toHaveBeenCalledOnce(), 10_000);
  expect(signals.map(({ aborted }) => aborted)).toEqual([false, true]);
});

test("a reader that stalls holds the stream back, and then gets all of it", async () => {
  let pulled = 0;
  const pull = (c: ReadableStreamDefaultController) => (pulled++ < 1000 ? c.enqueue(new Uint8Array(1e5)) : c.close());
  const { open } = await start(async (request) =>
    request.url.endsWith("ping") ? jsonResponse(1) : new Response(new ReadableStream({ pull })),
  );
  const response = await open("/api/stream");
  await text(await open("/api/ping"));
  expect(pulled).toBeLessThan(500);
  let size = 0;
  for await (const chunk of response) size += chunk.length;
  expect(size).toBe(1e8);
});

test("a page gets a fresh nonce and the true actor, whatever the client claims", async () => {
  const { open } = await start(countBytes, "secret");
  const stranger = await open("/", { "x-soulscope-actor": '{"role":"owner","id":"owner"}', "x-nonce": "mine" });
  const seen = JSON.parse(await text(stranger));
  expect(seen["x-soulscope-actor"]).toBeUndefined();
  expect(seen["x-nonce"]).toHaveLength(24);
  expect(stranger.headers["content-security-policy"]).toContain(`script-src 'self' 'nonce-${seen["x-nonce"]}';`);
  const owner = JSON.parse(await text(await open("/", { authorization: "Bearer secret" })));
  expect(JSON.parse(owner["x-soulscope-actor"]).role).toBe("owner");
  expect(owner["x-nonce"]).not.toBe(seen["x-nonce"]);
});

test("pages refuse a foreign Host, and a token link redirects within the site only", async () => {
  const { open } = await start(countBytes, "secret");
  expect((await open("/", { host: "other.example" })).statusCode).toBe(403);
  const { headers } = await open("//other.example/?token=wrong&a=1");
  expect([headers.location, headers["set-cookie"]]).toEqual(["/other.example/?a=1", undefined]);
});

test("a port in use is named, with the way out", async () => {
  const { port } = await start();
  await expect(listen("127.0.0.1", port)).rejects.toThrow(new RegExp(`Port ${port} is in use.*--port`));
});
