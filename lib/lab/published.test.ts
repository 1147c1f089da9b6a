import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { previewRequest } from "@/lib/agent/prepare";
import { prompt } from "@/lib/cli/prompt";
import { check, fix, shorten } from "@/lib/cli/rules";
import { test as testCommand } from "@/lib/cli/test";
import stored from "@/lib/testing/fixtures/v3/published-setup.json";
import { shopText, startVersioned } from "@/lib/testing/references";
import { openLab } from "./freeze";
import { variantName } from "./names";
import type { Variant } from "./run-types";
import { turnFor } from "./variant";

const LIVE = "shop@published";

async function start(files = {}) {
  const site = await startVersioned(files);
  const { owner, app } = site;
  const finish = async ({ id, error }) => {
    expect(error).toBeUndefined();
    await app.runner.ended(id);
    return owner.json(`/api/runs/${id}`);
  };
  const begin = (json = {}) => owner.json("/api/runs", { json: { suite: "shop", concurrency: 1, ...json } });
  const kinds = (): string[] => [...new Set(site.sent())].sort();
  return { ...site, begin, finish, kinds, run: async (json = {}) => finish(await begin(json)) };
}

test("setups may be the release, a version and the file", async () => {
  const { run, past, kinds } = await start();
  const { plan, results, subject } = await run({ variants: ["shop", past, LIVE].map((persona) => ({ persona })) });
  expect(kinds()).toEqual(["FILE NEW", "LIVE OLD", "NEW PAST"]);
  expect(results.variants.map(({ id, rate }) => [variantName(plan, id, "en"), rate.passed])).toEqual([
    ["Mira", 0],
    ["Mira · earlier version", 0],
    ["Mira · published", 3],
  ]);
  expect(subject).toEqual({ id: "shop", name: "Mira", version: 1, published: true });
});

test.each(["sections", "drift"])("%s measures the release that a test set names", async (experiment) => {
  const { run, write, read, kinds } = await start();
  write("suites/shop.yaml", read("suites/shop.yaml").replace("persona: shop", `persona: ${LIVE}`));
  expect((await run({ experiment, rounds: 3, keep: 1, samples: 1 })).status).toBe("done");
  const seen = kinds();
  expect(seen).toContain("LIVE OLD");
  expect(seen.join()).not.toMatch(/NEW|FILE/);
});

test.each(["setup", "member"])(
  "a %s keeps its release through a republish, a rename and unpublishing",
  async (role) => {
    const { begin, finish, owner, provider, app, kinds, write } = await start({
      "teams/one.yaml": `mode: pipeline\nmembers: [{id: a, persona: ${LIVE}}]`,
      "personas/lead.md": "---\nteams: all\n---\nLead.",
    });
    if (role === "member") write("suites/shop.yaml", "samples: 3\ntests: [{vars: {question: '@one go'}}]");
    provider.script({ text: ["a", "b"], holdAfter: 1 }, () => "Fine.");
    const { id } = await begin({ variants: [{ persona: role === "setup" ? LIVE : "lead" }] });
    await vi.waitFor(() => expect(provider.requests).toHaveLength(1));
    await owner(`/api/runs/${id}/cancel`, { json: {} });
    await app.runner.ended(id);
    await owner("/api/personas/shop/publish", { json: {} });
    await owner("/api/personas/shop/rename", { json: { name: "Store" } });
    await app.db.updateTable("publications").set({ release: null }).execute();
    kinds();
    await owner(`/api/runs/${id}/resume`, { json: {} });
    const { status, results } = await finish({ id, error: undefined });
    expect([status, results.variants[0].errors]).toEqual(["done", 0]);
    expect(kinds().filter(Boolean)).toEqual(["LIVE OLD"]);
  },
);

test("Run again takes the live release, under the persona's new id", async () => {
  const { run, finish, owner, kinds } = await start();
  const { id } = await run({ variants: [{ persona: LIVE }] });
  await owner("/api/personas/shop/rename", { json: { name: "Store" } });
  await owner("/api/personas/store/publish", { json: {} });
  kinds();
  const again = await finish(await owner.json(`/api/runs/${id}/again`, { json: {} }));
  expect([again.plan.variants[0].id, kinds()]).toEqual(["store@published", ["FILE NEW"]]);
});

test("a check of the release uses the persona's test set, and is not the file's last check", async () => {
  const { owner, finish, kinds, workspace } = await start();
  const { id } = await finish(await owner.json(`/api/personas/${LIVE}/rules/runs`, { json: { propose: "none" } }));
  expect(kinds()).toContain("LIVE OLD");
  expect(await owner.json(`/api/runs/${id}/rules`)).toMatchObject({ checked: shopText("LIVE"), suite: "shop" });
  expect((await owner.json(`/api/personas/${LIVE}/rules`)).runs.check).toBe(id);
  expect((await owner.json("/api/personas/shop/rules")).runs.check).toBeUndefined();
  const again = await finish(await owner.json(`/api/runs/${id}/again`, { json: {} }));
  expect(again.plan.variants[0].persona).toMatchObject({ id: LIVE, origin: "published" });

  const json = { rule: "Always say LIVE.", question: "Hm?", history: [], reply: "No." };
  expect(await owner.json(`/api/personas/${LIVE}/rules/wrong`, { json })).toMatchObject({ suite: "shop" });
  expect(existsSync(join(workspace, `suites/${LIVE}.yaml`))).toBe(false);
});

test("tests are suggested from a reference's text", async () => {
  const { owner, past, sent } = await start();
  await owner(`/api/personas/${past}/suggest-tests`, { json: {} });
  expect(sent()[0]).toBe("PAST");
});

test("the commands take a reference, and --write refuses one before any call", async () => {
  const { app, past, marks, kinds, read } = await start();
  const log = vi.spyOn(console, "log").mockImplementation(() => undefined);
  vi.spyOn(console, "error").mockImplementation(() => undefined);
  const out = vi.spyOn(process.stdout, "write").mockImplementation(() => true);
  onTestFinished(() => void vi.restoreAllMocks());
  const invoke = (command, operand: string, flags = {}) =>
    command.run({ options: app.options, flags, operands: [operand] });

  for (const [name, expected] of [
    [LIVE, "LIVE OLD"],
    [past, "NEW PAST"],
  ] as const) {
    await invoke(prompt, name);
    expect(marks(out.mock.lastCall?.[0])).toBe(expected);
    await invoke(testCommand, "shop", { persona: name });
    expect(kinds()).toEqual([expected]);
    for (const command of [fix, shorten])
      await expect(invoke(command, name, { write: "" })).rejects.toThrow("cannot be changed");
    expect(kinds()).toEqual([]);
  }
  for (const command of [check, fix, shorten]) {
    expect(await invoke(command, LIVE, { json: "" })).toBe(0);
    expect(JSON.parse(log.mock.lastCall?.[0])).toMatchObject({ persona: LIVE, checked: shopText("LIVE") });
  }
  expect(kinds().join()).not.toMatch(/NEW|FILE/);
  await invoke(check, past, { json: "", suggest: "" });
  expect(JSON.parse(log.mock.lastCall?.[0]).checked).toBe(shopText("PAST"));
  expect(read("personas/shop.md")).toBe(shopText("FILE"));
});

test("a stored plan's published setup opens, with nothing published", async () => {
  const { app, marks } = await start();
  await app.db.updateTable("publications").set({ release: null }).execute();
  const lab = openLab(app);
  lab.frozen.texts = structuredClone(stored.texts);
  const turn = turnFor(stored.variant as Variant, [{ role: "user", content: "" }], lab.actor);
  expect(marks((await previewRequest(lab, turn)).messages[0]?.content)).toBe("LIVE OLD");
});
