import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { joinAs, question } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { SHOP, startPublished } from "@/lib/testing/publishing";
import { toOrigin } from "./settings";

const systemOf = ({ requests }) => requests.at(-1).body.messages[0].content;

test("later edits to the text, the wording and the settings change nothing until it is published again", async () => {
  const files = {
    "personas/shop.md": "---\nsections: [safety]\n---\nFirst text.",
    "config.yaml": "model: {temperature: 0.3}",
  };
  const { say, provider, workspace, owner, change, id } = await startPublished({ files });
  await say("Hi", "a");
  const first = provider.requests.at(-1).body;
  writeFileSync(join(workspace, "personas/shop.md"), "---\nsections: [safety]\n---\nSecond text.");
  writeFileSync(join(workspace, "prompt/en/safety.md"), "New wording.");
  writeFileSync(join(workspace, "config.yaml"), "model: {temperature: 0.9}");
  await say("Hi", "b");
  expect(provider.requests.at(-1).body).toEqual(first);
  expect(first.temperature).toBe(0.3);

  await Promise.all([1, 2].map(() => owner("/api/personas/shop/publish", { method: "POST" })));
  await say("Hi", "c");
  expect(systemOf(provider)).toMatch(/Second text.*New wording/s);
  expect(await owner.json(`/api/publications/${id}`)).toMatchObject({
    live: 2,
    releases: [{ number: 2 }, { number: 1 }],
  });

  await change({ live: 1 });
  await say("Hi", "d");
  expect(provider.requests.at(-1).body).toEqual(first);
  await change({ live: null });
  expect(await say("Hi")).toMatchObject([{ code: "not_published" }]);
});

test("an earlier version can be published, and one that cannot be sent is refused", async () => {
  const { owner, say, provider, page } = await startPublished();
  const { version } = await owner.json("/api/personas/shop");
  await owner("/api/personas/shop", { method: "PUT", json: { version, source: "---\ntools: 7\n---\nBroken." } });
  expect((await owner.json("/api/personas/shop/publish", { json: {} })).error.code).toBe("persona_invalid");
  expect((await owner("/api/personas/shop/publish", { json: { version: "abcdef12" } })).status).toBe(404);
  expect(await owner.json("/api/personas/shop/publish", { json: { version } })).toMatchObject({ version, url: page });
  await say("Hi");
  expect(systemOf(provider)).toContain("SECRET-LINE");
});

test("ID@published and ID@VERSION name their texts, but a persona whose id holds an @ wins", async () => {
  const { owner, provider, workspace, url } = await startPublished();
  const { version } = await owner.json("/api/personas/shop");
  await owner("/api/personas/shop", { method: "PUT", json: { version, source: "Edited." } });
  const ask = (persona, who = owner) => readEvents(who("/api/chat", question("Hi", { persona })));
  for (const name of ["shop@published", "SHOP@Published", `shop@${version}`, `shop@${version.slice(0, 7)}`]) {
    expect((await ask(name))[0].persona).toMatchObject({ version, draft: false });
    expect(systemOf(provider)).toContain("SECRET-LINE");
  }
  const { code } = await owner.json("/api/classes", { json: { title: "c" } });
  const student = await joinAs(url, code, "s");
  for (const persona of ["shop@published", `shop@${version}`])
    expect((await student("/api/preview", question("Hi", { persona }))).status).toBe(404);
  writeFileSync(join(workspace, "personas/shop@published.md"), "A real file.");
  await ask("shop@published");
  expect(systemOf(provider)).toBe("A real file.");
});

test("a publication follows a rename, is off the air in the trash, and goes for good with its persona", async () => {
  const { owner, say, id, app } = await startPublished();
  const renamed = await owner.json("/api/personas/shop/rename", { json: { id: "bikes", name: "Bikes" } });
  expect((await owner.json(`/api/personas/${renamed.id}/publish`)).id).toBe(id);
  await owner("/api/personas/shop", { method: "PUT", json: { source: "Another shop." } });
  expect(await owner.json("/api/personas/shop/publish")).toBeNull();
  const remove = () => owner.json(`/api/personas/${renamed.id}`, { method: "DELETE" });
  const { receipt } = await remove();
  expect(await say("Hi")).toMatchObject([{ code: "not_published" }]);
  await owner(`/api/personas/${renamed.id}/undelete`, { json: { receipt } });
  expect((await say("Hi")).at(-1).type).toBe("done");
  await owner("/api/persona-trash/purge", { json: { receipts: [(await remove()).receipt] } });
  for (const table of ["publications", "releases", "visit_turns"])
    expect(await app.db.selectFrom(table).selectAll().execute()).toEqual([]);
});

test("a release stored as format 1 still answers", async () => {
  const { app, say, provider } = await startPublished({ files: { "personas/shop.md": SHOP } });
  const sample = JSON.parse(readFileSync("lib/testing/fixtures/v3/publication.json", "utf8"));
  await app.db
    .updateTable("releases")
    .set({ content: JSON.stringify(sample.release) })
    .execute();
  await app.db
    .updateTable("publications")
    .set({ settings: JSON.stringify(sample.settings) })
    .execute();
  await say("Hi");
  expect(provider.requests.at(-1).body).toMatchObject({
    temperature: 0.2,
    messages: [{ content: expect.stringMatching(/You sell tea.*Be safe/s) }, {}],
  });
});

test("a site is kept as its origin, and nothing else gets into a header", () => {
  const typed = ["Shop.Example.org", "https://shop.example.org:443/a?b", "localhost:8080/", "例子.example"];
  expect(typed.map(toOrigin)).toEqual([
    "https://shop.example.org",
    "https://shop.example.org",
    "http://localhost:8080",
    "https://xn--fsqu00a.example",
  ]);
  for (const bad of [
    "*",
    "*.example.org",
    "null://x",
    "a.org; script-src *",
    "javascript://x",
    "https://a.org'",
    "a b",
  ])
    expect(() => toOrigin(bad)).toThrow("not a site's address");
});

test("a roll-back leads to the release that was live before, and nothing rolled back returns unasked", async () => {
  const { owner, change, id } = await startPublished({
    files: { "personas/shop.md": "---\ntools: [todo, memory]\n---\nShop." },
  });
  const publish = async (json) =>
    (await owner("/api/personas/shop/publish", { json })) && owner.json(`/api/publications/${id}`);
  await publish({ grants: ["memories"] });
  await change({ live: 1, from: 2 });
  await change({ live: null, from: 1 });
  expect((await change({ live: 2, from: 1 })).error.code).toBe("version_conflict");
  expect(await publish({})).toMatchObject({ live: 1, lastLive: 1 });
  expect((await publish({ grants: ["todo"] })).releases[0]).toMatchObject({ number: 3, replaced: 1 });
});
