import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Pages } from "./pages";

/** Starts Next as a renderer of pages inside our own server. */
export async function startNext(
  dir: string,
  server: Server,
  dev: boolean,
): Promise<Pages & { close(): Promise<void> }> {
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const { port } = server.address() as AddressInfo;
  // Next listens for WebSocket upgrades on the server that it is given, and only hot reloading needs them.
  const renderer = next({ dir, dev, port, httpServer: dev ? server : createServer() });
  await renderer.prepare();
  return { dev, render: renderer.getRequestHandler(), close: () => renderer.close() };
}
