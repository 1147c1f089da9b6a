import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { override } from "@/lib/testing/overrides";
import { startTestApp, type TestApp } from "@/lib/testing/test-app";
import { takeLock } from "./lock";
import { SAVE_PATIENCE } from "./save-lock";

const lockOf = (site: TestApp) =>
  takeLock(join(site.workspace, ".saving"), { ...SAVE_PATIENCE, pause: async () => undefined });

test("every change of the workspace takes the lock, and gives up with the way out", async () => {
  override(SAVE_PATIENCE, { waitMs: 0 });
  const site = await startTestApp();
  const listing = () => fs.readdirSync(site.workspace, { recursive: true });
  await lockOf(site);
  const before = listing();
  for (const [method, path, json] of [
    ["PUT", "personas/new", { source: "Text" }],
    ["POST", "personas", { name: "New", source: "Text" }],
    ["POST", "personas/pirate/duplicate", { name: "Other" }],
    ["POST", "personas/pirate/rename", { name: "Other" }],
    ["POST", "personas/pirate/restore", {}],
    ["DELETE", "personas/pirate", {}],
    ["POST", "personas/pirate/undelete", { receipt: "1-a" }],
    ["PUT", "suites/new", { source: "tests: [Q]" }],
    ["POST", "suites/soul/questions", { question: "New?" }],
    ["DELETE", "suites/soul", {}],
    ["POST", "suites/soul/undelete", { file: "suites/soul.yaml", receipt: "1-a" }],
  ] as const) {
    const { error } = await (await site.fetch(`/api/${path}`, { method, json })).json();
    expect(error, path).toMatchObject({ code: "workspace_busy", message: expect.stringContaining(".saving") });
  }
  expect(listing()).toEqual(before);
  expect(() => site.app.workspace.write("SOUL.md", "Unlocked")).toThrow("exclusively");
});

test("a change that waits for the lock blocks nobody, and builds on what the holder wrote", async () => {
  const site = await startTestApp();
  const held = await lockOf(site);
  const question = site.fetch("/api/suites/shared/questions", { json: { question: "Mine?" } });
  const persona = site.app.personas.add("Twin", "Mine");
  expect((await site.fetch("/api/personas/soul")).status).toBe(200);
  fs.writeFileSync(join(site.workspace, "suites", "shared.yaml"), "tests: [Theirs?]\n");
  fs.writeFileSync(join(site.workspace, "personas", "twin.md"), "Theirs");
  held.release();
  expect((await (await question).json()).source).toMatch(/Theirs\?.*Mine\?/s);
  expect((await persona).id).toBe("twin-2");
});
