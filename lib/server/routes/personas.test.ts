import { readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";

const get = async (site, path) => (await site.fetch(path)).json();
const put = (site, id, json) => site.fetch(`/api/personas/${id}`, { method: "PUT", json });

test("the list has the shipped personas even where the workspace lacks them, and reports a broken file", async () => {
  const site = await startTestApp({ files: { personas: null, "personas/猫.MD": "喵", "personas/blank.md": "" } });
  const list = await get(site, "/api/personas");
  expect(list[0]).toMatchObject({ id: "soul", name: "Alex" });
  expect(list.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["alex-zh", "cat-zh", "pirate", "reviewer", "tutor", "猫"]),
  );
  expect(list.filter(({ error }) => error).map(({ id }) => id)).toEqual(["blank"]);
});

test("of two saves from one version, one wins and the other gets 409", async () => {
  const site = await startTestApp();
  const { version } = await get(site, "/api/personas/soul");
  const responses = await Promise.all(["One", "Two"].map((source) => put(site, "soul", { source, version })));
  expect(responses.map(({ status }) => status).sort()).toEqual([200, 409]);
  const saved = await responses.find(({ ok }) => ok).json();
  expect(readFileSync(join(site.workspace, "SOUL.md"), "utf8")).toBe(saved.source);
  expect(saved.version).not.toBe(version);
  expect(readdirSync(site.workspace).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("an empty or oversized text is refused, and the file stays", async () => {
  const site = await startTestApp({ files: { "SOUL.md": "Kept" } });
  const { version } = await get(site, "/api/personas/soul");
  expect((await put(site, "soul", { source: " ", version })).status).toBe(422);
  expect((await put(site, "soul", { source: "x".repeat(600_000), version })).status).toBe(413);
  expect((await get(site, "/api/personas/soul")).source).toBe("Kept");
});

test.each(["..%2FSOUL", "..%5CSOUL", "%2Ftmp%2Fx", "a%00b", ".hidden", "C%3Ax"])("the id %s is refused", async (id) => {
  const site = await startTestApp();
  expect((await site.fetch(`/api/personas/${id}`)).status).toBe(400);
  expect((await put(site, id, { source: "x" })).status).toBe(400);
});

test("a link that leads out of the workspace is not followed", async () => {
  const site = await startTestApp();
  const outside = join(site.data, "outside.md");
  writeFileSync(outside, "private");
  symlinkSync(outside, join(site.workspace, "personas", "link.md"));
  expect((await get(site, "/api/personas/link")).error.code).toBe("outside_workspace");
  expect((await put(site, "link", { source: "x" })).status).toBe(400);
  expect(readFileSync(outside, "utf8")).toBe("private");
});

test.each([
  ["CRLF", "one\r\ntwo\r\n", "one\r\n2\r\n"],
  ["a BOM", "\uFEFFone\ntwo\n", "\uFEFFone\n2\n"],
  ["LF", "one\ntwo\n", "one\n2\n"],
])("a save keeps %s", async (_style, before, after) => {
  const site = await startTestApp({ files: { "SOUL.md": before } });
  const { version } = await get(site, "/api/personas/soul");
  expect(await (await put(site, "soul", { source: "one\n2\n", version })).json()).toMatchObject({ source: "one\n2\n" });
  expect(readFileSync(join(site.workspace, "SOUL.md"), "utf8")).toBe(after);
});

test("a second listing reads only the file that changed", async () => {
  const site = await startTestApp({ files: { "personas/a.md": "---\nname: One\n---\nHi", "personas/b.md": "Hi" } });
  const age = (name) => utimesSync(join(site.workspace, "personas", name), 1000, 1000);
  for (const name of ["a.md", "b.md"]) age(name);
  await get(site, "/api/personas");
  writeFileSync(join(site.workspace, "personas/a.md"), "---\nname: Other\n---\nHi");
  age("a.md");
  const read = vi.spyOn(site.app.workspace, "read");
  expect(await get(site, "/api/personas")).toContainEqual(expect.objectContaining({ id: "a", name: "Other" }));
  expect(read.mock.calls.flat()).not.toContain("personas/b.md");
});

test.each(["skip: [Secret", "tools: {exec: deni}"])(
  "with %j nothing is sent or exported, and the editor opens",
  async (entry) => {
    const site = await startTestApp({ files: { "SOUL.md": `---\nname: Bo\n${entry}\n---\n# Secret\nx` } });
    const chat = await site.fetch("/api/chat", { json: { messages: [{ role: "user", content: "Hi" }] } });
    expect(await chat.text()).toMatch(/persona_invalid.*SOUL\.md, line 3/);
    expect(site.provider.requests).toEqual([]);
    expect((await get(site, "/api/personas"))[0]).toMatchObject({ name: "Bo", error: { code: "persona_invalid" } });
    expect((await get(site, "/api/personas/soul/export?format=card")).error.code).toBe("persona_invalid");
    for (const path of ["", "/memories", "/export?format=soul"])
      expect((await site.fetch(`/api/personas/soul${path}`)).status).toBe(200);
  },
);

test.each([
  ["Hello, {{user}}.", "", "Hello."],
  ["Hi {{user}}! {{user}}, come in.", "", "Hi! Come in."],
  ["你好，{{user}}！", "", "你好！"],
  ["She waves at {{user}}.", "", "She waves at the user."],
  ["Hello, {{user}}.", "Ann", "Hello, Ann."],
])("the greeting %j, to a user named %j", async (greeting, name, sent) => {
  const site = await startTestApp({ files: { "config.yaml": `persona: {user_name: "${name}"}` } });
  const source = `---\nmacros: true\ngreeting: "${greeting}"\n---\nHi`;
  const preview = await site.fetch("/api/preview", { json: { source, messages: [{ role: "user", content: "?" }] } });
  expect((await preview.json()).messages[1].content).toBe(sent);
});
