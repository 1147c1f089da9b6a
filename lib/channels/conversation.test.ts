import { expect, test } from "vitest";
import { startChannel, until } from "@/lib/testing/channels";
import { MAX_WAITING } from "./admit";
import { MAX_REQUESTS } from "./people";
import { NOTICES } from "./words";

const contents = (request?: { body: { messages: { content?: unknown }[] } }) =>
  request?.body.messages.slice(1).map(({ content }) => content);

test("a stranger gets one notice and no model, until the owner lets them in, and after it is taken back", async () => {
  const { telegram, provider, view, decide, idle, app } = await startChannel("telegram");
  telegram.write(11, "my private words", { name: "\u202eAnn\0" });
  telegram.write(11, "Hello?");
  await idle();
  expect(telegram.textsTo(11)).toEqual([NOTICES.stranger[0]]);
  expect((await view()).people).toMatchObject([{ name: "Ann", handle: "@user11 · 11", standing: "asking" }]);
  expect(await app.channels.recipients()).toEqual([]);

  await decide(11, "allowed");
  telegram.write(11, "When?");
  telegram.write(11, "Sure?");
  await idle();
  expect(telegram.textsTo(11).slice(1)).toEqual([
    expect.stringMatching(/author can read.*30 days/),
    "At nine.",
    "At nine.",
  ]);

  await decide(11, "blocked");
  telegram.write(11, "And now?");
  await idle();
  expect(telegram.textsTo(11)).toHaveLength(4);
  expect(provider.requests.map(contents)).toEqual([["When?"], ["When?", "At nine.", "Sure?"]]);

  telegram.write(11, "/forget");
  await idle();
  expect(telegram.textsTo(11).at(-1)).toBe(NOTICES.forgotten[0]);
  expect(await app.db.selectFrom("visits").selectAll().execute()).toEqual([]);
});

test("the list of requests is bounded, and never pushes out someone who is let in", async () => {
  const { telegram, view, idle, letIn, provider } = await startChannel("telegram");
  await letIn(11);
  for (let user = 100; user < 105 + MAX_REQUESTS; user++) telegram.write(user, "Hi");
  await idle();
  const { people } = await view();
  expect(people).toHaveLength(MAX_REQUESTS + 1);
  expect(people.at(-1)).toMatchObject({ name: "User 11", standing: "allowed" });
  expect(provider.requests).toEqual([]);
});

test("the turn gets the channel and chat id, and each form of reset starts afresh", async () => {
  const files = { "personas/shop.md": "---\nsections: [channel]\n---\nSell bikes." };
  const { telegram, provider, idle, letIn, change } = await startChannel("telegram", { files });
  await letIn(11);
  for (const reset of ["/reset", "Reset", "/reset@shop_bot", "重置", "／重置"]) {
    telegram.write(11, "When?");
    telegram.write(11, reset);
  }
  await idle();
  expect(provider.requests.map(contents)).toEqual(Array(5).fill(["When?"]));
  expect(provider.requests[0]?.body.messages[0]?.content).toContain("Channel: telegram\nChat id: 11");
  expect(telegram.textsTo(11).at(-1)).toBe(NOTICES.reset[1]);

  await change({ retentionDays: 90 });
  telegram.write(11, "几点？");
  await idle();
  expect(telegram.textsTo(11).at(-2)).toContain("保留 90 天");
});

test("a group hears only answers to those who are let in and address the bot, and nothing private", async () => {
  const { telegram, provider, idle, letIn, app } = await startChannel("telegram", { grants: ["memories"] });
  await letIn(11, 12);
  const group = -100;
  telegram.write(11, "My PIN is 4711.");
  telegram.write(12, "Mine stays.");
  await idle();
  for (const text of ["Lunch?", "/reset", "/reset@other_bot", "@shop_bot2 hi", "a@shop_bot"])
    telegram.write(11, text, { group });
  telegram.write(11, "@shop_bot as the group", { group, sender_chat: { id: group } });
  const asked = telegram.write(11, "@Shop_Bot When?", { group });
  telegram.write(11, "Sure?", { group, reply_to_message: { from: { id: 7001 } } });
  telegram.write(13, "@shop_bot me too", { group });
  await idle();
  expect(provider.requests.slice(2).map(contents)).toEqual([["When?"], ["When?", "At nine.", "Sure?"]]);
  expect(telegram.textsTo(group)).toEqual(["At nine.", "At nine.", NOTICES.stranger[0]]);
  expect(telegram.sent.find(({ chat }) => chat === "-100")?.replyTo).toBe(asked.message_id);

  telegram.write(11, "/forget");
  await idle();
  expect(await app.db.selectFrom("visit_turns").select("question").execute()).toEqual([{ question: "Mine stays." }]);
});

test("one chat's slow reply holds up its own next messages, up to a limit, and nobody else's", async () => {
  const settings = { limits: { callsPerMinute: 100 } };
  const { telegram, provider, idle, letIn } = await startChannel("telegram", { settings });
  await letIn(11, 12);
  provider.script({ text: ["Slow", "."], holdAfter: 1 }, { text: "Quick." });
  telegram.write(11, "First");
  await until(() => expect(provider.requests).toHaveLength(1));
  for (let count = 0; count < MAX_WAITING + 5; count++) telegram.write(11, "More");
  telegram.write(12, "Other");
  await until(() => expect(telegram.textsTo(12)).toEqual(["Quick."]));
  expect(telegram.textsTo(11)).toEqual([]);
  provider.release();
  await idle();
  expect(telegram.textsTo(11)).toEqual(["Slow.", ...Array(MAX_WAITING - 1).fill("Quick."), NOTICES.crowded[0]]);
});

test("refusals are told once, in the sender's language, with nothing of the provider's", async () => {
  const { telegram, provider, idle, letIn, change } = await startChannel("telegram");
  await letIn(11, 12);
  provider.script({ status: 401, body: { error: { message: "PROVIDER-WORDS" } } });
  telegram.write(11, "When?");
  for (let count = 0; count < 3; count++) telegram.write(11, undefined, { photo: [] });
  telegram.write(11, undefined, { pinned_message: {} });
  telegram.write(11, "x".repeat(4001));
  telegram.write(11, "Old", { date: Date.now() / 1000 - 7200 });
  await idle();
  const { notText, tooLong, late } = NOTICES;
  expect(telegram.textsTo(11)).toEqual([
    expect.stringContaining("could not answer just now"),
    notText[0],
    tooLong[0],
    late[0],
  ]);

  provider.script({ text: "九点", finish: "length" });
  await change({ limits: { callsPerMinute: 1 } });
  for (let count = 0; count < 4; count++) telegram.write(12, "几点？");
  await idle();
  await change({ limits: { dailyTokens: 0 } });
  telegram.write(12, "OK");
  await idle();
  const refusals = ["每分钟最多", "今天的额度"].map((words) => expect.stringContaining(words));
  expect(telegram.textsTo(12)).toEqual([`九点\n${NOTICES.cut[1]}`, ...refusals]);
});

test("send reaches only those who are let in, also from a server without the lease", async () => {
  const { telegram, letIn, another, decide } = await startChannel("telegram");
  await letIn(11);
  const { channels } = await another();
  const [{ id = "", ...recipient } = {}] = await channels.recipients();
  expect(recipient).toEqual({ channel: "telegram", name: "User 11" });
  const { signal } = new AbortController();
  await channels.send(id, "x".repeat(5000), signal);
  expect(telegram.textsTo(11).map(({ length }) => length)).toEqual([4096, 904]);
  telegram.refuseNext("sendMessage", { code: 403, description: "Forbidden: bot was blocked by the user" });
  await expect(channels.send(id, "Hi", signal)).rejects.toThrow("blocked by the user");
  await decide(11, "blocked");
  await expect(channels.send(id, "Hi", signal)).rejects.toThrow("not let in");
});

test("/start greets without a model, and a guard's sentence is marked as the author's", async () => {
  const guards = "guards: [{rule: Be plain., checks: [{type: not-word, value: dear}], instead: Ask at the desk.}]";
  const files = { "personas/shop.md": `---\ngreeting: Welcome in.\n${guards}\n---\nBe plain.` };
  const { telegram, provider, idle, letIn } = await startChannel("telegram", { files });
  await letIn(11);
  telegram.write(11, "/start");
  await idle();
  expect(provider.requests).toEqual([]);
  provider.script({ text: "Yes, dear." });
  telegram.write(11, "When?");
  await idle();
  expect(telegram.textsTo(11).slice(1)).toEqual(["Welcome in.", `${NOTICES.replaced[0]}\nAsk at the desk.`]);
});
