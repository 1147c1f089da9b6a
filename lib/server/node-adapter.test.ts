import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { closeServer, listen } from "./http-server";
import { serveWith } from "./node-adapter";

test("a response that breaks aborts the work behind it", async () => {
  const server = await listen("127.0.0.1", 0);
  onTestFinished(() => closeServer(server));
  let seen: Request | undefined;
  const handler = async (request: Request) => {
    seen = request;
    return new Response(new ReadableStream({ pull: (controller) => controller.error(new Error("broken")) }));
  };
  server.on("request", (incoming, outgoing) => serveWith(handler, incoming, outgoing).catch(() => outgoing.destroy()));
  const reading = fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}`).then((reply) => reply.text());
  await expect(reading).rejects.toThrow();
  expect(seen?.signal.aborted).toBe(true);
});
