import type { AddressInfo } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { createAccess, isLoopback } from "@/lib/http/access";
import { createApp } from "@/lib/server/app";
import { createHandler } from "@/lib/server/dispatch";
import { closeServer, listen, siteListener } from "@/lib/server/http-server";
import { identitiesIn } from "@/lib/server/identities";
import { startNext } from "@/lib/server/next-pages";
import { startupFacts } from "@/lib/server/startup-facts";
import { visitorPages } from "@/lib/server/visitor-pages";
import { banner, reachableOrigins } from "./banner";
import { type Command, type Invocation, usageError } from "./command";

const SHUTDOWN_MS = 5000;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw usageError([
    `The port must be a number from 0 to 65535, not "${text}".`,
    `端口必须是 0 到 65535 的数，而不是“${text}”。`,
  ]);
}

function parsePublicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url && /^https?:$/.test(url.protocol) && url.pathname === "/") return url;
  throw usageError([
    `--public-url must be an address with no path, such as https://chat.example.org, not "${text}".`,
    `--public-url 必须是不带路径的地址，例如 https://chat.example.org，而不是“${text}”。`,
  ]);
}

/** The listeners stay: under npm one Ctrl+C arrives twice, and the second must not cut the shutdown short. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
}

async function run({ options, flags }: Invocation): Promise<number> {
  const host = flags.host?.replace(/^\[(.*)\]$/, "$1") ?? "127.0.0.1";
  const publicUrl = flags["public-url"] ? parsePublicUrl(flags["public-url"]) : undefined;
  const server = await listen(host, parsePort(flags.port ?? (options.env.PORT || "3000")));
  const { port } = server.address() as AddressInfo;
  const roomOrigins = (): string[] =>
    reachableOrigins({ host, port, publicUrl })
      .filter((origin) => !isLoopback(new URL(origin).hostname))
      .toReversed();
  const ready = createApp({ ...options, roomOrigins, publicUrl }).then(async (app) => {
    const access = createAccess({ host, publicUrl, token: options.env.SOULSCOPE_TOKEN, ...identitiesIn(app.db) });
    const pages = await startNext(options.packageRoot, server, options.env.SOULSCOPE_DEV === "1");
    return { app, access, pages, handler: createHandler(app, access), visitorPages: visitorPages(app, access) };
  });
  server.on("request", siteListener(ready));
  const { app, pages, access } = await ready;

  app.runner.adoptAbandoned();
  app.publisher.start();
  app.channels.start();
  const stopped = stopSignal();
  const { token } = access;
  console.log(banner({ host, port, publicUrl, token, facts: await startupFacts(app, token !== null) }));
  await stopped;
  await Promise.race([Promise.all([closeServer(server), pages.close()]), delay(1000)]);
  await Promise.race([app.close(), delay(SHUTDOWN_MS)]);
  return 0;
}

export const serve: Command = {
  summary: "Serve the site (the default)",
  flags: {
    port: { value: "N", short: "p", help: "The port; 0 takes any free one (default: PORT, or 3000)" },
    host: { value: "ADDRESS", help: "Where to listen; beyond loopback a token is required (default: 127.0.0.1)" },
    "public-url": { value: "URL", help: "The address of a proxy in front; a token is then required" },
  },
  run,
};
