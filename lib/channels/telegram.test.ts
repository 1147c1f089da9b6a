import { expect, test } from "vitest";
import { startChannel, until } from "@/lib/testing/channels";
import { BOT_TOKEN } from "@/lib/testing/telegram-stand-in";

test("a wrong token is refused in so many words, and the right one connects", async () => {
  const { view, reaches, set } = await startChannel("telegram", { secret: `7001:${"wrong".repeat(7)}` });
  await reaches("refused");
  expect((await view()).lastError?.message).toContain("does not accept this bot token");
  expect((await set({ secret: `7002:${"other".repeat(7)}` })).status).toBe(400);
  await set({ secret: ` ${BOT_TOKEN.replace(":", "：")}\u200b\n` });
  await reaches("connected");
  expect(await view()).toMatchObject({ name: "@shop_bot", persona: "shop", lastError: null });
});

test("bad input names its cause, and no answer holds a secret", async () => {
  const { owner, id, telegram, view, set, reaches } = await startChannel("telegram");
  const add = async (json: object) => (await owner(`/api/publications/${id}/channels`, { json })).text();
  await reaches("connected");
  expect(await add({ kind: "telegram", secret: BOT_TOKEN })).toContain("already a channel");
  expect(await add({ kind: "telegram", secret: `${BOT_TOKEN}/../x` })).toMatch(/^(?!.*made-up).*not a bot token/);
  expect(await add({ kind: "dingtalk", secret: BOT_TOKEN })).toMatch(/^(?!.*made-up).*not a Client ID/);
  telegram.refuseNext("getUpdates", { code: 502, description: `no route to /bot${BOT_TOKEN}/getUpdates` });
  telegram.write(11, "Hi");
  await until(async () => expect((await view()).lastError?.message).toContain("502 no route to …"));
  expect(await (await set({ paused: true })).text()).toMatch(/^(?!.*made-up).*"paused"/);
});

test("a second poller, a webhook and a lost connection are each named, and it recovers from all", async () => {
  const { telegram, view, reaches, letIn, idle } = await startChannel("telegram");
  const says = (words: string) => until(async () => expect((await view()).lastError?.message).toContain(words));
  const polled = () => until(() => expect(telegram.isPolled()).toBe(true));
  await letIn(11);
  await polled();
  await fetch(`${telegram.url}/bot${BOT_TOKEN}/getUpdates`, { method: "POST", body: "{}" });
  await says("Another program is reading");
  await reaches("connected");
  await polled();
  telegram.dropConnections();
  await says("The connection to Telegram failed");
  telegram.state.hasWebhook = true;
  telegram.dropConnections();
  await says("has a webhook");
  await reaches("retrying");
  telegram.write(11, "When?");
  telegram.state.hasWebhook = false;
  await idle();
  await reaches("connected");
  expect(telegram.textsTo(11)).toEqual(["At nine."]);
});

test("a long reply is split, waits out a 429 and a fault, and arrives whole and once", async () => {
  const { telegram, provider, view, letIn, idle } = await startChannel("telegram");
  await letIn(11);
  const text = `*<b>${"很长的一句话😀。".repeat(1000)}`;
  provider.script({ text });
  const faults = [
    { code: 502, description: "Bad Gateway" },
    { code: 429, description: "Too Many Requests", retryAfter: 1 },
  ];
  telegram.refuseNext("sendMessage", ...faults);
  telegram.write(11, "When?");
  await idle();
  expect(telegram.textsTo(11)).toHaveLength(3);
  expect(telegram.textsTo(11).join("")).toBe(text);
  expect(telegram.state.impatient).toBe(0);
  expect(await view()).toMatchObject({
    state: "connected",
    lastError: { message: expect.stringContaining("waits 1 s") },
  });
});

test("a mistyped address is an error", async () => {
  const { view, reaches } = await startChannel("telegram", { env: { SOULSCOPE_TELEGRAM_URL: "127.0.0.1:1" } });
  await reaches("retrying");
  expect((await view()).lastError?.message).toContain("SOULSCOPE_TELEGRAM_URL is not");
});
