import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { startChannel } from "@/lib/testing/channels";
import { startDingTalk } from "@/lib/testing/dingtalk-stand-in";
import { startProxy, startSocksProxy } from "@/lib/testing/proxy-stand-in";
import { startTelegram } from "@/lib/testing/telegram-stand-in";
import { throughProxy } from "./tunnel";

test("Telegram is reached through the proxy", async () => {
  const telegram = await startTelegram();
  onTestFinished(telegram.close);
  const proxy = await startProxy({ "telegram.test": telegram.port });
  const env = { HTTP_PROXY: proxy.host, SOULSCOPE_TELEGRAM_URL: "http://telegram.test" };
  await (await startChannel("telegram", { env })).reaches("connected");
  expect(proxy.seen[0]).toMatch(/^POST http:\/\/telegram\.test\/bot.*getMe$/);
});

test("DingTalk's calls and its WebSocket both go through the proxy", async () => {
  const dingtalk = await startDingTalk("dingtalk.test");
  onTestFinished(dingtalk.close);
  const proxy = await startProxy({ "dingtalk.test": dingtalk.port }, "ann:pw");
  const env = { HTTP_PROXY: `ann:pw@${proxy.host}`, SOULSCOPE_DINGTALK_URL: dingtalk.url };
  const { personOf } = await startChannel("dingtalk", { env });
  dingtalk.write("a1", "你好");
  await personOf("a1");
  expect(proxy.seen[1]).toBe(`CONNECT dingtalk.test:${dingtalk.port}`);
});

test("a tunnel works through SOCKS5, and a refused login names the proxy", async () => {
  const telegram = await startTelegram();
  onTestFinished(telegram.close);
  const [socks, http] = [await startSocksProxy(telegram.port), await startProxy({}, "ann:pw")];
  const open = (HTTP_PROXY: string) =>
    throughProxy(new URL("ws://far.test"), { HTTP_PROXY }, AbortSignal.timeout(5000));
  const socket = await open(`socks5://ann:pw@${socks.host}`);
  socket?.write("GET / HTTP/1.1\r\nHost: far.test\r\n\r\n");
  expect(String(socket && (await once(socket, "data")))).toContain("401 Unauthorized");
  socket?.destroy();
  expect(socks.seen).toEqual(["ann:pw far.test"]);
  await expect(open(`ann:wrong@${http.host}`)).rejects.toMatchObject({ code: "proxy_auth" });
});
