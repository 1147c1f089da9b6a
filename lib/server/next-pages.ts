import { createServer, type Server } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import type * as NextConfig from "next/dist/server/config";
import { withCompressedAssets } from "./compressed-assets";
import type { Pages } from "./pages";

async function loadNextConfig(dir: string): Promise<void> {
  const { default: loadConfig } = createRequire(import.meta.url)("next/dist/server/config") as typeof NextConfig;
  await loadConfig("phase-production-server", resolve(dir), { silent: true });
}

/** Starts Next as a renderer of pages inside our own server. */
export async function startNext(
  dir: string,
  server: Server,
  dev: boolean,
): Promise<Pages & { close(): Promise<void> }> {
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  // Next announces its first reading of next.config.mjs, unless a silent one has filled its cache.
  if (!dev) await loadNextConfig(dir);
  const { port } = server.address() as AddressInfo;
  // Next listens for WebSocket upgrades on the server that it is given, and only hot reloading needs them.
  const renderer = next({ dir, dev, port, httpServer: dev ? server : createServer() });
  await renderer.prepare();
  const handler = renderer.getRequestHandler();
  const render = dev ? handler : withCompressedAssets(resolve(dir, ".next", "static"), handler);
  return { dev, render, close: () => renderer.close() };
}
