import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { askHub } from "@/lib/model/embedded/hub";
import { startupFacts } from "@/lib/server/startup-facts";
import { conversation, readEvents } from "@/lib/testing/events";
import { override } from "@/lib/testing/overrides";
import { listenForTest, startProxy, startSocksProxy } from "@/lib/testing/proxy-stand-in";
import { startTestApp, type TestApp } from "@/lib/testing/test-app";
import { installProxies } from ".";
import { PROXY_PATIENCE } from "./dispatcher";

const chat = (site: TestApp) => readEvents(site.fetch("/api/chat", { json: { messages: conversation(1) } }));
const download = (url: string) => askHub(url, "file", { signal: new AbortController().signal });
const install = async (env: Record<string, string>) => onTestFinished(await installProxies(env));
const startTarget = () => listenForTest(createHttpServer(({ headers }, response) => response.end(headers.host)));

async function closedPort(): Promise<number> {
  const server = createServer();
  const port = await listenForTest(server);
  await once(server.close(), "close");
  return port;
}

test("a chat reaches its provider through the proxy, and the terminal names it without the password", async () => {
  const ports: Record<string, number> = {};
  const proxy = await startProxy(ports, "me:p@ss");
  const env = { http_proxy: `http://me:p%40ss@${proxy.host}`, OPENAI_BASE_URL: "http://provider.test/v1" };
  const site = await startTestApp({ env });
  ports["provider.test"] = Number(new URL(site.provider.baseUrl).port);
  site.provider.script({ text: ["By ", "proxy"] });
  expect((await chat(site)).map(({ text }) => text ?? "").join("")).toBe("By proxy");
  expect(proxy.seen).toContain("POST http://provider.test/v1/chat/completions");
  expect(proxy.seen.join()).not.toContain("127.0.0.1");
  expect(await startupFacts(site.app)).toContain(`Proxy:    http://${proxy.host} (http_proxy)`);
});

test("a provider on loopback answers whatever the proxy's address is", async () => {
  const site = await startTestApp({ env: { HTTP_PROXY: "ftp://p.test" } });
  expect((await chat(site)).at(-1).type).toBe("done");
});

test("each hop of a download's redirect takes its own way", async () => {
  const port = await startTarget();
  const hub = createHttpServer(({ url }, response) => response.writeHead(302, { location: url?.slice(1) }).end());
  const proxy = await startProxy({ "hub.test": await listenForTest(hub), "cdn.test": port });
  await install({ HTTP_PROXY: proxy.host });
  expect(await (await download("http://hub.test/http://cdn.test/")).text()).toBe("cdn.test");
  expect(await (await download(`http://hub.test/http://127.0.0.1:${port}/`)).text()).toBe(`127.0.0.1:${port}`);
  expect(proxy.seen.map((line) => line.slice(11, 19))).toEqual(["hub.test", "cdn.test", "hub.test"]);
});

test("HTTPS goes through a tunnel, and is encrypted for the target", async () => {
  let hello = Buffer.alloc(0);
  const target = createServer((socket) =>
    socket.once("data", (bytes) => {
      hello = bytes;
      socket.destroy();
    }),
  );
  const proxy = await startProxy({ "hub.test": await listenForTest(target) }, "me:secret");
  await install({ HTTPS_PROXY: `me:secret@${proxy.host}` });
  await expect(download("https://hub.test/file")).rejects.toThrow("through the proxy");
  expect(proxy.seen).toEqual(["CONNECT hub.test:443"]);
  const TLS_HANDSHAKE = 22;
  expect([hello[0], hello.includes("hub.test")]).toEqual([TLS_HANDSHAKE, true]);
});

test("a SOCKS5 proxy gets the login, and resolves the name itself", async () => {
  const proxy = await startSocksProxy(await startTarget());
  await install({ HTTP_PROXY: `socks5h://me:p%40ss@${proxy.host}` });
  expect(await (await download("http://hub.test/")).text()).toBe("hub.test");
  expect(proxy.seen).toEqual(["me:p@ss hub.test"]);
});

const demanding = async () => (await startProxy({}, "me:other")).host;
const refusing = async () => (await startProxy({}, "me:secret")).host;
const absent = async () => `127.0.0.1:${await closedPort()}`;
const silent = async () => {
  override(PROXY_PATIENCE, { tunnelMs: 1 });
  return `127.0.0.1:${await listenForTest(createServer())}`;
};

test.each([
  ["is not running", "http", absent, "proxy_unreachable", "(ECONNREFUSED). Check that the proxy is running"],
  ["is not running", "https", absent, "proxy_unreachable", "add far.test to NO_PROXY"],
  ["wants another login", "http", demanding, "proxy_auth", "Put the right one in HTTP_PROXY"],
  ["wants another login", "https", demanding, "proxy_auth", "Put the right one in HTTPS_PROXY"],
  ["refuses the host", "https", refusing, "proxy_unreachable", "(HTTP 403)"],
  ["never answers", "https", silent, "proxy_unreachable", "Timeout"],
  ["has a bad address", "https", async () => "127.0.0.1:99999", "proxy_invalid", "Write it as http://host:port"],
])("a proxy that %s is named for %s, in a chat and in a download", async (_, scheme, start, code, words) => {
  const host = await start();
  const env = { [`${scheme.toUpperCase()}_PROXY`]: `me:secret@${host}`, OPENAI_BASE_URL: `${scheme}://far.test/v1` };
  const site = await startTestApp({ env });
  const [events, failure] = await Promise.all([chat(site), download(`${scheme}://far.test/`).catch((error) => error)]);
  expect([events.at(-1).code, failure.code]).toEqual([code, "hub_unreachable"]);
  for (const message of [events.at(-1).message, failure.message]) expect(message).toContain(words);
  for (const message of [events.at(-1).message, ...failure.text]) {
    expect(message).toContain(`http://${host}`);
    expect(message).not.toContain("secret");
  }
});
