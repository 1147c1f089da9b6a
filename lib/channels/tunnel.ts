import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
// biome-ignore lint/style/noRestrictedImports: channels go out through the proxy, as models do
import { badProxyAddress, proxyFailed } from "@/lib/http/proxy/faults";
// biome-ignore lint/style/noRestrictedImports: channels go out through the proxy, as models do
import { type ProxySetting, proxyFor, readProxySettings } from "@/lib/http/proxy/settings";
import type { Environment } from "./adapter";
import { within } from "./timing";

const PATIENCE_MS = 20_000;

type Ask = (request: Buffer, isWhole: (answer: Buffer) => boolean) => Promise<Buffer>;

const bare = (hostname: string): string => hostname.replace(/[[\]]/g, "");
const named = (host: string) => ({ host, servername: isIP(host) ? undefined : host });
const counted = (text: string): number[] => [Buffer.byteLength(text), ...Buffer.from(text)];

async function askHttp(ask: Ask, { login }: ProxySetting, target: string): Promise<void> {
  const basic = login && Buffer.from(`${login.username}:${login.password}`).toString("base64");
  const head = `CONNECT ${target} HTTP/1.1\r\nHost: ${target}\r\n${basic ? `Proxy-Authorization: Basic ${basic}\r\n` : ""}\r\n`;
  const answer = await ask(Buffer.from(head), (bytes) => bytes.includes("\r\n\r\n"));
  const status = /^HTTP\/\S+ (\d{3})/.exec(answer.toString("latin1"))?.[1];
  if (status !== "200") throw new Error(`Proxy response (${status})`);
}

async function askSocks(ask: Ask, { login }: ProxySetting, host: string, port: number): Promise<void> {
  const brief = (bytes: number[]) => ask(Buffer.from(bytes), (answer) => answer.length >= 2);
  const [, method] = await brief(login ? [5, 2, 0, 2] : [5, 1, 0]);
  const isLetIn =
    method === 0 ||
    (method === 2 && login && (await brief([1, ...counted(login.username), ...counted(login.password)]))[1] === 0);
  if (!isLetIn) throw new Error("authentication failed");
  const [, refusal] = await ask(
    Buffer.from([5, 1, 0, 3, ...counted(host), port >> 8, port & 255]),
    // Its length depends on the kind of address in it.
    (bytes) => Boolean(bytes[1]) || bytes.length >= (bytes[3] === 4 ? 22 : bytes[3] === 3 ? 7 + (bytes[4] ?? 0) : 10),
  );
  if (refusal) throw new Error(`SOCKS reply ${refusal}`);
}

/**
 * A connection for the WebSocket at `url`, through the proxy that a fetch would use, or undefined where there is none.
 * The proxy settings reach only fetch by themselves.
 */
export async function throughProxy(url: URL, env: Environment, stop: AbortSignal): Promise<Socket | undefined> {
  const proxy = proxyFor(readProxySettings(env), new URL(url.origin.replace(/^ws/, "http")));
  if (!proxy) return undefined;
  if (!proxy.usable) throw badProxyAddress(proxy);
  const isSecure = url.protocol === "wss:";
  const port = Number(url.port) || (isSecure ? 443 : 80);
  const { protocol, hostname, port: proxyPort } = new URL(proxy.address);
  const usualPort = protocol === "https:" ? 443 : protocol === "http:" ? 80 : 1080;
  const via = { ...named(bare(hostname)), port: Number(proxyPort) || usualPort };
  const socket: Socket = protocol === "https:" ? connectTls(via) : connect(via);
  const signal = within(PATIENCE_MS, stop);
  const hungUp = (): Socket => socket.destroy(new Error("closed"));
  socket.on("error", () => undefined).on("end", hungUp);
  const ask: Ask = async (request, isWhole) => {
    let answer = Buffer.alloc(0);
    socket.write(request);
    while (!isWhole(answer)) {
      const bytes: Buffer | null = socket.read();
      if (bytes) answer = Buffer.concat([answer, bytes]);
      else await once(socket, "readable", { signal });
    }
    return answer;
  };
  try {
    if (protocol === "socks5:") await askSocks(ask, proxy, bare(url.hostname), port);
    else await askHttp(ask, proxy, `${url.hostname}:${port}`);
  } catch (error) {
    socket.destroy();
    throw proxyFailed(proxy, url.hostname, error);
  }
  socket.off("end", hungUp);
  return isSecure ? connectTls({ ...named(bare(url.hostname)), socket }) : socket;
}
