import { expect, test } from "vitest";
import { estimateTokens } from "@/lib/prompt/tokens";
import { conversation, readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";
import { withinBudget } from "./section";
import { MemoryStore } from "./store";

const SOUL = "---\ntools: [memory]\n---\nPERSONA";

test("search needs every keyword, at any case and width, and takes % and _ as text", async () => {
  const { app } = await startTestApp();
  const store = new MemoryStore(app.db, "owner", "soul");
  for (const text of ["Likes ＴＥＡ, 100% green", "住在杭州，喜欢绿茶", "snake_case"]) await store.add(text);
  const queries = ["tea GREEN", "tea coffee", "绿茶，杭州", "%", "_"];
  const found = await Promise.all(queries.map(async (query) => (await store.search(query)).length));
  expect(found).toEqual([1, 0, 1, 1, 1]);
});

test("duplicates are ignored, limits are named, and people and personas are kept apart", async () => {
  const { app } = await startTestApp();
  const store = new MemoryStore(app.db, "owner", "soul");
  const [first, second] = await Promise.all([store.add("one\nline"), store.add("one line")]);
  expect([first.added, second.added]).toEqual([true, false]);
  await expect(store.add("x".repeat(501))).rejects.toThrow("500");
  for (const other of [new MemoryStore(app.db, "api", "soul"), new MemoryStore(app.db, "owner", "pirate")]) {
    expect(await other.list()).toEqual([]);
    await expect(other.forget(first.memory.id)).rejects.toThrow("no memory");
  }
  const row = (n) => ({ actor: "owner", persona: "soul", id: `${n}`, text: `${n}`, created_at: n });
  await app.db
    .insertInto("memories")
    .values(Array.from({ length: 999 }, (_, n) => row(n)))
    .execute();
  await expect(store.add("more")).rejects.toThrow("1000");
});

test("the section keeps to its budget, has the newest, and mostly grows at its end", () => {
  const lines = Array.from({ length: 200 }, (_, n) => `- Fact number ${n}`);
  const views = lines.map((_, n) => withinBudget(lines.slice(0, n + 1), 200));
  expect(views.map((view) => view.at(-1))).toEqual(lines);
  for (const view of views) expect(estimateTokens(view.join("\n"))).toBeLessThanOrEqual(200);
  expect(new Set(views.map(([first]) => first)).size).toBeLessThan(25);
});

test("what is over the budget is counted, and the tool finds and forgets it", async () => {
  const site = await startTestApp({ files: { "SOUL.md": SOUL, "config.yaml": "memory: {max_tokens: 0}" } });
  const { id } = (await new MemoryStore(site.app.db, "owner", "soul").add("Has a cat")).memory;
  const calls = [{ action: "search", text: "CAT" }, { action: "forget", id }, { action: "read" }];
  site.provider.script({ toolCalls: calls.map((args) => ({ name: "memory", arguments: args })) }, "Done");
  await readEvents(site.fetch("/api/chat", { json: { messages: conversation(1) } }));
  const [before, after] = site.provider.requests.map(({ body }) => body.messages.map(({ content }) => content));
  expect(before[0]).toContain("1 more, which a `memory` search");
  expect(after.slice(-3)).toEqual([`[${id}] Has a cat`, `Forgot [${id}] Has a cat`, "None found."]);
});

test("memories follow a renamed persona, and the route says whether it reads them", async () => {
  const site = await startTestApp();
  const call = async (path, json?) => (await site.fetch(`/api/personas/${path}`, { json })).json();
  expect(await call("pirate/memories", { text: "Gold" })).toMatchObject({ added: true, read: false });
  expect(await call("pirate/memories", { text: "Gold", source: SOUL })).toMatchObject({ added: false, read: true });
  const { id } = await call("pirate/rename", { name: "Corsair" });
  expect((await call(`${id}/memories`)).memories).toMatchObject([{ text: "Gold" }]);
  expect((await call("nobody/memories", { text: "x" })).error).toBeDefined();
});
