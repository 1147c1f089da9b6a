import { readFileSync } from "node:fs";
import { openDB } from "idb";
import { expect, test } from "vitest";
import { childrenOf } from "@/lib/chat/tree";
import { Dropped, openDevice } from "@/lib/testing/sync-devices";
import { startTestApp } from "@/lib/testing/test-app";
import { owedChats, sharePrivateChats } from "./outbox";

async function devices(count, options = () => ({})) {
  const site = await startTestApp();
  const all = await Promise.all(Array.from({ length: count }, (_, at) => openDevice(site.fetch, options(at))));
  const settle = async () => {
    for (const device of [...all, ...all, ...all]) await device.sync();
  };
  const stored = async () => JSON.stringify(await site.app.db.selectFrom("chat_records").selectAll().execute());
  return { ...site, all, settle, stored };
}

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

test.each([1, 2, 3, 4, 5, 6])(
  "three devices that go offline, edit and return agree, and lose nothing (seed %i)",
  async (seed) => {
    const random = seeded(seed * 7919);
    let now = 1_000_000;
    // One clock is an hour ahead, and one stands still.
    const { all, settle, stored, fetch } = await devices(3, (at) => ({ clock: () => [now, now + 3_600_000, 5][at] }));
    const offline = new Set();
    /** Each text, by the chat that it was written in. */
    const written = new Map();
    const erased = new Set();
    /** The texts that a device held when it erased their chat. Only these may be lost. */
    const seenByEraser = new Set();

    async function act(device, step) {
      const chats = await device.db.getAll("chats");
      const chat = chats[random(chats.length + 1)];
      const [text, kind] = [`text-${step}.`, random(12)];
      if (!chat || kind < 6) {
        const id = chat?.id ?? `chat-${step}`;
        await device.say(
          id,
          text,
          kind === 0 ? { attachments: [{ kind: "text", name: "a", text: `file of ${text}` }] } : {},
        );
        written.set(text, id);
      } else if (kind < 8) await device.change(chat.id, { title: `title ${step}` });
      else if (kind === 8) await device.change(chat.id, { pinned: !chat.pinned || undefined });
      else if (kind === 9)
        await device.change(
          chat.id,
          {},
          [{ ...(await device.threadOf(chat.id))[chat.headId], note: step }].filter(({ id }) => id),
        );
      else if (!chat.deletedAt || kind === 10)
        await device.change(chat.id, { deletedAt: chat.deletedAt ? undefined : now });
      else {
        for (const text of Object.keys(await device.threadOf(chat.id))) seenByEraser.add(text);
        await device.erase(chat.id);
        erased.add(chat.id);
      }
    }

    for (let step = 0; step < 140; step++) {
      now += random(3) * 500;
      const [device, kind] = [all[random(3)], random(10)];
      if (kind === 0) offline.has(device) ? offline.delete(device) : offline.add(device);
      else if (kind < 6) await act(device, step);
      else if (!offline.has(device)) {
        // The line drops now and then, and the user writes on while a request is under way.
        let turn = 0;
        await device.sync(async () => {
          if (random(8) === 0) await act(device, `${step}-${turn++}`);
          if (random(10) === 0) throw new Dropped();
        });
      }
    }
    await settle();

    const [first, ...others] = await Promise.all(all.map((device) => device.everything()));
    const newcomer = await openDevice(fetch);
    await newcomer.sync();
    for (const other of [...others, await newcomer.everything()]) expect(other).toEqual(first);
    for (const device of all) expect(await owedChats(device.db)).toEqual([]);
    expect(first.filter(({ id }) => erased.has(id))).toEqual([]);
    for (const text of written.keys())
      if (!seenByEraser.has(text))
        expect(JSON.stringify(first.map(({ messages }) => messages)), text).toContain(`"${text}"`);
    for (const { headId, messages } of first) {
      const ids = [null, ...messages.map(({ id }) => id)];
      expect([headId, ...messages.map(({ parentId }) => parentId)].filter((id) => !ids.includes(id))).toEqual([]);
      for (const { content, attachments } of messages)
        if (attachments) expect(attachments[0].text).toBe(`file of ${content}`);
    }
    expect(written.size).toBeGreaterThan(20);
    expect(await stored()).toContain("text-");
  },
);

test("two devices that both add get two branches, and a rename and a pin both hold", async () => {
  const {
    all: [a, b],
    settle,
  } = await devices(2);
  await a.say("c", "first");
  await settle();
  await Promise.all([a.say("c", "from a"), b.say("c", "from b")]);
  await Promise.all([a.change("c", { title: "Renamed" }), b.change("c", { pinned: true })]);
  await settle();
  for (const device of [a, b]) {
    expect(
      childrenOf(await device.threadOf("c"), "first")
        .map(({ id }) => id)
        .sort(),
    ).toEqual(["from a", "from b"]);
    expect(await device.db.get("chats", "c")).toMatchObject({ title: "Renamed", pinned: true });
  }
});

test("erasing leaves nothing anywhere, but what another device had not sent is kept among the deleted", async () => {
  const {
    all: [a, b],
    settle,
    stored,
  } = await devices(2);
  await a.say("gone", "SECRET", { attachments: [{ kind: "text", name: "a", text: "SECRET FILE" }] });
  await a.say("raced", "old");
  await settle();
  await b.say("raced", "unsent");
  await Promise.all([a.erase("gone"), a.erase("raced")]);
  await a.sync();
  await settle();
  expect(await stored()).not.toContain("SECRET");
  for (const device of [a, b]) {
    expect(await device.db.getAll("texts")).toEqual([]);
    expect(await device.everything()).toMatchObject([
      { deletedAt: expect.any(Number), messages: [{ id: "old" }, { id: "unsent" }] },
    ]);
  }
});

test("a file is sent once, and a long history comes in pages", async () => {
  const {
    all: [a, b],
  } = await devices(2);
  const attachments = [{ kind: "text", name: "a", text: "长".repeat(1_000_000) }];
  await a.say("c", "one", { attachments });
  await a.sync();
  await a.say("c", "two", { attachments });
  const many = Array.from({ length: 1100 }, (_, at) => ({
    id: `m${at}`,
    chatId: "long",
    parentId: at ? `m${at - 1}` : null,
    createdAt: at,
    role: "user",
    content: "x",
  }));
  await a.change("long", { headId: "m1099" }, many);
  await a.sync();
  expect(a.posted.flatMap(({ records = [] }) => records).filter(({ kind }) => kind === "text")).toHaveLength(1);
  await b.sync();
  expect(b.posted.length).toBeGreaterThan(2);
  expect(await b.everything()).toEqual(await a.everything());
});

test("chats from before there was a copy go only after a yes, even when they are continued", async () => {
  const { fetch, stored } = await devices(0);
  const old = await openDB("older", 2, {
    upgrade(db) {
      db.createObjectStore("chats", { keyPath: "id" }).put({
        id: "old",
        title: "OLD",
        headId: "m",
        createdAt: 1,
        updatedAt: 1,
      });
      db.createObjectStore("messages", { keyPath: ["chatId", "id"] }).put({
        id: "m",
        chatId: "old",
        parentId: null,
        role: "user",
        content: "EARLIER",
        createdAt: 1,
      });
      for (const name of ["requests", "texts", "comparisons"]) db.createObjectStore(name);
    },
  });
  old.close();
  const device = await openDevice(fetch, { name: "older" });
  await device.say("old", "CONTINUED");
  await device.say("new", "NEW");
  await device.sync();
  expect((await stored()).match(/OLD|EARLIER|CONTINUED|NEW/g)).toEqual(["NEW", "NEW", "NEW"]);
  await sharePrivateChats(device.db);
  await device.sync();
  expect(new Set((await stored()).match(/OLD|EARLIER|CONTINUED/g)).size).toBe(3);
});

test("a copy that was erased stops being automatic, and is filled again", async () => {
  const {
    all: [a],
    fetch,
    stored,
  } = await devices(1);
  await a.say("c", "first");
  await a.sync();
  const before = await (await fetch("/api/sync")).json();
  expect(before).toMatchObject({ chats: 1, automatic: true });
  expect(await (await fetch("/api/sync", { method: "DELETE" })).json()).toMatchObject({ chats: 0, automatic: false });
  expect((await fetch("/api/sync/push", { json: { copy: before.copy, device: "d", records: [] } })).status).toBe(409);
  await a.sync();
  await a.sync();
  expect(await stored()).toContain("first");
});

test("with a token nothing is automatic, and the token is told only when it is asked for", async () => {
  const { fetch } = await startTestApp({ env: { SOULSCOPE_TOKEN: "secret" } });
  const get = async (path) => (await fetch(path, { headers: { authorization: "Bearer secret" } })).json();
  expect(await get("/api/sync")).toMatchObject({ automatic: false, hasToken: true });
  expect([await get("/api/sync/addresses"), await get("/api/sync/addresses?signed=1")]).toEqual([
    { origins: [] },
    { origins: [], token: "secret" },
  ]);
});

test("the sample of the server's copy opens whole", async () => {
  const {
    all: [device],
    app,
  } = await devices(1);
  const sample = JSON.parse(
    readFileSync(new URL("../../testing/fixtures/v3/server-copy.json", import.meta.url), "utf8"),
  );
  for (const [table, rows] of Object.entries(sample)) await app.db.insertInto(table).values(rows).execute();
  await device.sync();
  const attachments = [{ text: "Bread.\n\nLeek soup." }, { url: expect.stringContaining("data:image/png") }];
  expect(await device.everything()).toMatchObject([
    { pinned: true, messages: [{ content: "Leek soup." }, { attachments }] },
  ]);
  expect([await device.db.count("requests"), await device.db.getAllKeys("erased")]).toEqual([1, ["erased"]]);
});

test.each([true, false])(
  "after a backup is put back, devices agree again (the writer had pulled since: %s)",
  async (hasPulled) => {
    const {
      all: [a, b],
      app: { db },
      settle,
    } = await devices(2);
    await a.say("c", "one");
    await settle();
    const tables = ["chat_copies", "chat_records", "chat_pushes"];
    const backup = await Promise.all(tables.map((table) => db.selectFrom(table).selectAll().execute()));
    await b.say("c", "two");
    await b.sync();
    if (hasPulled) await b.sync();
    for (const [at, table] of tables.entries()) {
      await db.deleteFrom(table).execute();
      await db.insertInto(table).values(backup[at]).execute();
    }
    await a.say("other", "first");
    await a.sync();
    await b.say("c", "three");
    await settle();
    expect(Object.keys(await a.threadOf("c")).sort()).toEqual(["one", "three", "two"]);
    expect(await a.everything()).toEqual(await b.everything());
  },
);

test("a late erasure spares what its device never saw, as one chat, and sends no private chat", async () => {
  const {
    all: [a, b, c],
    settle,
    stored,
  } = await devices(3);
  await a.say("late", "old");
  await a.say("own", "shared");
  await a.sync();
  await c.say("own", "PRIVATE");
  await c.db.put("private", true, "own");
  await settle();
  await Promise.all([a.erase("late"), a.erase("own")]);
  await b.say("late", "newer");
  await b.sync();
  await c.sync();
  await settle();
  const kept = { deletedAt: expect.any(Number), messages: [{ id: "newer" }, { id: "old" }] };
  for (const device of [a, b]) expect(await device.everything()).toMatchObject([kept]);
  expect(JSON.stringify(await c.everything())).toContain("PRIVATE");
  expect(await stored()).not.toContain("PRIVATE");
});

test("a chat that the server refuses holds up no other", async () => {
  const {
    all: [a],
    stored,
  } = await devices(1);
  await a.say("bad", "x", { nested: JSON.parse("[".repeat(70) + "]".repeat(70)) });
  await a.say("good", "GOOD");
  expect(await a.sync()).toEqual({ refused: ["bad"] });
  expect([await stored(), await owedChats(a.db)]).toEqual([expect.stringContaining("GOOD"), ["bad"]]);
});
