import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import { type AddressInfo, connect, createServer as createTcpServer, type Server, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** Listens on loopback until the test ends, and gives the port. */
export async function listenForTest(server: Server): Promise<number> {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => undefined)));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

function tunnel(socket: Socket, port: number): void {
  socket.pipe(connect(port, "127.0.0.1").on("error", () => socket.destroy())).pipe(socket);
}

/** A proxy that knows only the made-up names in `ports`, each of which leads to that port on loopback. */
export async function startProxy(ports: Record<string, number>, login?: string) {
  const seen: string[] = [];
  const wanted = login && `Basic ${Buffer.from(login).toString("base64")}`;
  function refusal({ method, url, headers }: IncomingMessage, host: string): number | undefined {
    seen.push(`${method} ${url}`);
    if (headers["proxy-authorization"] !== wanted) return 407;
    return ports[host] ? undefined : 403;
  }
  const server = createServer((incoming, outgoing) => {
    const { hostname, pathname, search } = new URL(incoming.url ?? "");
    const status = refusal(incoming, hostname);
    if (status) return void outgoing.writeHead(status).end("Refused by the proxy");
    const { "proxy-authorization": _, ...headers } = incoming.headers;
    const target = { host: "127.0.0.1", port: ports[hostname], path: pathname + search };
    const onward = request({ ...target, method: incoming.method, headers }, (answer) =>
      answer.on("error", () => outgoing.destroy()).pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  server.on("connect", (incoming, socket: Socket) => {
    const [host = ""] = incoming.url?.split(":") ?? [];
    const status = refusal(incoming, host);
    if (status) return void socket.end(`HTTP/1.1 ${status} Refused\r\ncontent-length: 0\r\n\r\n`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    tunnel(socket, ports[host]);
  });
  return { host: `127.0.0.1:${await listenForTest(server)}`, seen };
}

/** The same over SOCKS5, where every name leads to `port`. It notes each login and each name. */
export async function startSocksProxy(port: number) {
  const seen: string[] = [];
  const server = createTcpServer(async (socket) => {
    const answer = async (...bytes: number[]): Promise<Buffer> => {
      const [asked] = await once(socket, "data");
      socket.write(Buffer.from(bytes));
      return asked;
    };
    await answer(5, 2);
    const login = await answer(1, 0);
    const target = await answer(5, 0, 0, 1, 0, 0, 0, 0, 0, 0);
    seen.push(`${login.subarray(2, 2 + login[1])}:${login.subarray(3 + login[1])} ${target.subarray(5, -2)}`);
    tunnel(socket, port);
  });
  return { host: `127.0.0.1:${await listenForTest(server)}`, seen };
}
