import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { AppError, messageOf, systemCode } from "@/lib/errors";
import type { Access } from "@/lib/http/access";
import type { Handler } from "./dispatch";
import { serveWith } from "./node-adapter";
import { type Pages, servePage } from "./pages";

export interface Site {
  access: Access;
  handler: Handler;
  pages: Pages;
  /** A published persona's page and its files, which do not pass through Next. */
  visitorPages?: Handler;
}

const API_PATH = /^\/(api|v1)([/?]|$)/;

/** Takes a promise, so that the port can be claimed first: early requests wait for the site. */
export function siteListener(ready: Site | Promise<Site>): RequestListener {
  return async (incoming, outgoing) => {
    // The Request class can express neither of these.
    if (!incoming.url?.startsWith("/")) return void outgoing.writeHead(400).end();
    if (incoming.method === "TRACE") return void outgoing.writeHead(405).end();
    try {
      const { access, handler, pages, visitorPages } = await ready;
      if (API_PATH.test(incoming.url)) await serveWith(handler, incoming, outgoing);
      else if (visitorPages && incoming.url.startsWith("/p/")) await serveWith(visitorPages, incoming, outgoing);
      else await servePage(pages, access, incoming, outgoing);
    } catch (error) {
      console.error(`${incoming.method} ${incoming.url.split("?")[0]} failed:`, error);
      outgoing.destroy();
    }
  };
}

function cannotListen(cause: unknown, host: string, port: number): AppError {
  if (systemCode(cause) === "EADDRINUSE") {
    return new AppError("port_in_use", 400, [
      `Port ${port} is in use. Stop the program that holds it, or choose another with --port (0 takes any free one).`,
      `端口 ${port} 已被占用。请停止占用它的程序，或用 --port 另选一个（0 表示任一空闲端口）。`,
    ]);
  }
  return new AppError("cannot_listen", 400, [
    `Cannot listen on ${host}, port ${port} (${messageOf(cause)}). Give --host an address of this machine, and --port a number above 1023.`,
    `无法监听 ${host} 的 ${port} 端口（${messageOf(cause)}）。请给 --host 一个本机地址，给 --port 一个大于 1023 的数。`,
  ]);
}

export async function listen(host: string, port: number): Promise<Server> {
  // Outlasts the 60 s for which proxies keep an idle connection, so that none is closed as they reuse it.
  const server = createServer({ keepAliveTimeout: 65_000 });
  await once(server.listen({ host, port, backlog: 4096 }), "listening").catch((error: unknown) => {
    throw cannotListen(error, host, port);
  });
  return server;
}

/** Cuts open streams too, which aborts their turns. */
export async function closeServer(server: Server): Promise<void> {
  const closed = once(server.close(), "close");
  server.closeAllConnections();
  await closed;
}
