import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startChannel, until } from "@/lib/testing/channels";
import { NOTICES } from "./words";

const sample = JSON.parse(readFileSync("lib/testing/fixtures/v3/channel.json", "utf8"));

test("of two servers one polls, the other takes over, and a repeat is answered once", async () => {
  const { telegram, provider, app, letIn, idle, another, reaches } = await startChannel("telegram");
  await letIn(11);
  await another();
  const message = telegram.write(11, "When?");
  telegram.deliver(message);
  await idle();
  await app.channels.close();
  telegram.deliver(message);
  telegram.write(11, "Sure?");
  await idle();
  await reaches("connected");
  expect(telegram.textsTo(11)).toEqual(["At nine.", "At nine."]);
  expect(provider.requests.map(({ body }) => body.messages.length)).toEqual([2, 4]);
  expect(telegram.state.conflicts).toBe(0);
});

test("a reply that a restart broke off is given once, and its half stays out of the history", async () => {
  const { telegram, provider, app, letIn, idle, another, reaches } = await startChannel("telegram");
  await letIn(11);
  provider.script({ text: ["Half", " of it"], holdAfter: 1 }, { text: "Whole." });
  telegram.write(11, "When?");
  await until(() => expect(telegram.state.calls).toContain("sendChatAction"));
  await app.channels.close();
  await reaches("waiting");
  await another();
  await idle();
  expect(telegram.textsTo(11)).toEqual(["Whole."]);
  expect(await app.db.selectFrom("visit_turns").select("reply").execute()).toEqual([{ reply: "Whole." }]);
});

test("what a dead server stored is taken up where it stopped, once its lease has run out", async () => {
  const { telegram, provider, app, channel, letIn, idle, another, view } = await startChannel("telegram");
  await letIn(11, 12, 13);
  const began = Date.now();
  telegram.write(12, "When?");
  await idle();
  await app.channels.close();
  telegram.sent.length = 0;
  const dead = { holder: "dead", held_until: Date.now() + 400, fault: JSON.stringify(sample.fault) };
  await app.db.updateTable("channels").set(dead).execute();
  const left = {
    11: sample.halfSent,
    12: { ...sample.asked, from: { sender: "12" }, sentAt: began, attempts: [began] },
    13: { ...sample.asked, from: { sender: "13" }, sentAt: began, attempts: [began, began, began] },
  };
  for (const [chat, work] of Object.entries(left)) {
    const row = { channel, id: chat, chat, sender: chat, place: 1, received_at: began, work: JSON.stringify(work) };
    await app.db.insertInto("channel_deliveries").values(row).execute();
  }
  await another();
  await idle();
  expect(Date.now()).toBeGreaterThan(dead.held_until);
  expect([11, 12, 13].map(telegram.textsTo)).toEqual([["The second part."], ["At nine."], [NOTICES.failed[0]]]);
  expect(provider.requests).toHaveLength(1);
  expect((await view()).lastError?.message).toBe(sample.fault.text[0]);
});

type Site = Awaited<ReturnType<typeof startChannel>>;

test.each<[string, (site: Site) => Promise<unknown>]>([
  ["unpublishing", ({ change }) => change({ live: null })],
  ["pausing", ({ set }) => set({ paused: true })],
  ["removing the channel", ({ owner, channel }) => owner(`/api/channels/${channel}`, { method: "DELETE" })],
  ["deleting the persona", ({ owner }) => owner("/api/personas/shop", { method: "DELETE" })],
  [
    "losing the lease",
    ({ app }) => app.db.updateTable("channels").set({ holder: "other", held_until: 9e12 }).execute(),
  ],
])("%s stops a reply that is under way, and the polling", async (_, stop) => {
  const site = await startChannel("telegram");
  const { telegram, provider, app } = site;
  await site.letIn(11);
  provider.script({ text: ["Too", " late."], holdAfter: 1 });
  telegram.write(11, "When?");
  await until(() => expect(provider.requests).toHaveLength(1));
  await stop(site);
  provider.release();
  await until(() => expect([telegram.isPolled(), app.publisher.answering.size]).toEqual([false, 0]));
  await app.channels.close();
  expect(telegram.sent).toEqual([]);
  expect((await site.view())?.lastError ?? null).toBeNull();
});
