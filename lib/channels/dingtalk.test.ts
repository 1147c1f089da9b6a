import { expect, test } from "vitest";
import { startChannel, until } from "@/lib/testing/channels";
import { DING_APP } from "@/lib/testing/dingtalk-stand-in";
import { NOTICES } from "./words";

test("answers in private and in a group, in parts, once, and only those who are let in", async () => {
  const { dingtalk, provider, letIn, idle } = await startChannel("dingtalk");
  await letIn("a1");
  expect(dingtalk.state.topics).toEqual(["CALLBACK /v1.0/im/bot/messages/get"]);
  const long = "很长的一句话。".repeat(1000);
  provider.script({ text: "九点。" }, { text: long });
  dingtalk.deliver(dingtalk.write("a1", "几点？"));
  dingtalk.write("a1", "", { msgtype: "picture", text: undefined });
  await idle();
  dingtalk.write("a1", " 详细说说", { group: "cidG" });
  dingtalk.write("a1", "同号的外人", { group: "cidH", senderCorpId: "other" });
  await idle();
  expect(dingtalk.textsTo("a1")).toEqual(["九点。", NOTICES.notText[1]]);
  expect(dingtalk.textsTo("cidG").join("")).toBe(long);
  expect(dingtalk.textsTo("cidH")).toEqual([NOTICES.stranger[1]]);
  expect(provider.requests.map(({ body }) => body.messages.length)).toEqual([2, 2]);
  expect(dingtalk.sent.filter(({ by }) => by !== "webhook")).toEqual([]);
});

test("uses the OpenAPI when a webhook is old, gone or not DingTalk's, and for send", async () => {
  const { dingtalk, telegram, app, letIn, idle } = await startChannel("dingtalk");
  await letIn("a1");
  dingtalk.write("a1", "1", { sessionWebhookExpiredTime: Date.now() });
  await idle();
  dingtalk.state.token = "second";
  dingtalk.write("a1", "2", { group: "cidG", sessionWebhook: `${dingtalk.url}/robot/sendBySession?session=gone` });
  await idle();
  dingtalk.write("a1", "3", { sessionWebhook: `${telegram.url}/elsewhere` });
  await idle();
  const [{ id = "" } = {}] = await app.channels.recipients();
  const { signal } = new AbortController();
  await app.channels.send(id, "Hi", signal);
  expect(dingtalk.sent.map(({ to, by }) => `${by} ${to}`)).toEqual(["api a1", "api cidG", "api a1", "api a1"]);
  expect(telegram.state.calls).toEqual([]);
  dingtalk.nextSends.push([200, { invalidStaffIdList: ["a1"] }]);
  await expect(app.channels.send(id, "Hi", signal)).rejects.toThrow("did not deliver");
});

test("wrong credentials are refused without being quoted, and the right ones connect", async () => {
  const { view, reaches, set } = await startChannel("dingtalk", { secret: "a-wrong-secret-0123" });
  await reaches("refused");
  expect((await view()).lastError?.message).toContain("Client Secret (bad secret …)");
  await set({ secret: DING_APP.secret });
  await reaches("connected");
});

test("survives bad frames, leaves when asked, names a lost connection, and hands over to another server", async () => {
  const { dingtalk, app, view, letIn, idle, another, reaches } = await startChannel("dingtalk");
  await letIn("a1");
  dingtalk.raw("{ not JSON");
  dingtalk.system("ping");
  dingtalk.system("disconnect");
  await until(() => expect(dingtalk.state).toMatchObject({ connections: 2, pongs: 1 }));
  await reaches("connected");
  expect((await view()).lastError).toBeNull();

  dingtalk.dropConnections();
  const message = dingtalk.write("a1", "When?");
  await idle();
  expect((await view()).lastError?.message).toContain("The connection to DingTalk failed (WebSocket 1006)");
  await another();
  expect(dingtalk.sockets()).toBe(1);
  await app.channels.close();
  dingtalk.deliver(message);
  await idle();
  expect(dingtalk.textsTo("a1")).toEqual(["At nine."]);
});
