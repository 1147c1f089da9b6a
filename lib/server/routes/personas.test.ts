import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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
