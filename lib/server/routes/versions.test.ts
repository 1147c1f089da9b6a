import { unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";

test("saves and changes on disk are listed newest first, also once the file is gone", async () => {
  const site = await startTestApp({ files: { "SOUL.md": "one" } });
  const list = async () => (await site.fetch("/api/personas/soul/versions")).json();
  const [{ version }] = await list();
  await site.fetch("/api/personas/soul", { method: "PUT", json: { source: "two", version } });
  writeFileSync(join(site.workspace, "SOUL.md"), "three");
  expect((await list()).map(({ source }) => source)).toEqual(["three", "two", "one"]);
  unlinkSync(join(site.workspace, "SOUL.md"));
  expect(await list()).toHaveLength(3);
  expect((await site.fetch("/api/personas/nobody/versions")).status).toBe(404);
});

test("the page gets the history without its texts, and one text at a time", async () => {
  const site = await startTestApp({ files: { "SOUL.md": "one" } });
  const get = async (path) => (await site.fetch(`/api/personas/soul${path}`)).json();
  const { version } = await get("");
  await site.fetch("/api/personas/soul", { method: "PUT", json: { source: "two", version } });
  const [whole, summaries] = [await get("/versions"), await get("/history")];
  expect(summaries).toEqual(whole.map(({ source: _, ...summary }) => summary));
  expect(await get(`/versions/${version}`)).toEqual({ ...summaries[1], source: "one" });
  expect((await get("/versions/0000")).error.code).toBe("not_found");
});
