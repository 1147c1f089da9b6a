import { unlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lab, SOUL, suite } from "@/lib/testing/lab";

async function start(text = suite(2)) {
  const site = await lab(text, { "personas/bo.md": "---\nname: Bo\n---\nBe brief." });
  const again = (id, json = {}) => site.call(`/${id}/again`, json);
  const texts = ({ plan }) => plan.variants.map(({ persona }) => persona && [persona.origin, persona.source]);
  return { ...site, again, texts };
}

test.each([
  { experiment: "effect", variants: [{ persona: null }, { model: { provider: "custom", model: "other" } }] },
  { experiment: "sections" },
  { experiment: "drift", rounds: 3, keep: 1 },
])("$experiment is run again with the same request", async (kind) => {
  const site = await start(suite(1, "{type: ask, value: Is it fine?}"));
  const asked = { samples: 1, concurrency: 2, temperature: 0.3, max_tokens: 77, judge: "custom:strict", ...kind };
  const first = await site.run(asked);
  const second = await site.again(first.id);
  expect(second.id).not.toBe(first.id);
  expect({ ...second.plan, frozen: undefined }).toEqual({ ...first.plan, frozen: undefined });
});

test("it takes the persona and the test set as they are now, and one id starts one run", async () => {
  const site = await start();
  const first = await site.run();
  site.write("SOUL.md", "Be long.");
  site.write("suites/s.yaml", suite(3));
  const request = { id: "0123456789abcdef" };
  await Promise.all([site.again(first.id, request), site.again(first.id, request)]);
  const second = await site.finish(request.id);
  expect(site.texts(second)).toEqual([null, ["saved", "Be long."]]);
  expect([second.progress.done, (await site.call("")).length]).toEqual([12, 2]);
});

test("it follows a rename, and never takes the persona that has the old id now", async () => {
  const site = await start();
  const { id } = await site.run({ variants: [{ persona: "bo" }] });
  await site.fetch("/api/personas/bo/rename", { json: { name: "Cy" } });
  site.write("personas/bo.md", "A stranger.");
  expect((await site.again(id)).plan.variants).toMatchObject([{ persona: { id: "cy", name: "Cy" } }]);

  const deletion = await (await site.fetch("/api/personas/cy", { method: "DELETE" })).json();
  expect((await site.again(id)).error).toMatchObject({ message: expect.stringMatching(/^Bo has been deleted/) });
  expect((await site.call(`/${id}`)).subject).toEqual({ id: null, name: "Bo", version: 1, deleted: true });
  await site.fetch("/api/personas/cy/undelete", { json: deletion });
  expect((await site.again(id)).plan.variants).toMatchObject([{ persona: { id: "cy" } }]);
});

test("a test set that is gone is taken from the run, and a spoilt one is reported", async () => {
  const site = await start();
  const first = await site.run();
  site.write("suites/s.yaml", "tests: [");
  expect((await site.again(first.id)).error.code).toBe("bad_suite");
  unlinkSync(join(site.workspace, "suites/s.yaml"));
  expect(await site.again(first.id)).toMatchObject({ keptSuite: true, plan: { suite: first.plan.suite } });
});

test("a draft becomes today's draft, or the file; an earlier version stays only as a yardstick", async () => {
  const site = await start();
  const drafted = await site.run({ variants: [{}, { source: "Old draft." }] });
  const { version } = drafted.plan.variants[0].persona;
  site.write("SOUL.md", "Saved.");
  const saved = ["saved", "Saved."];
  expect(site.texts(await site.again(drafted.id, { draft: "New." }))).toEqual([saved, ["draft", "New."]]);
  expect(site.texts(await site.again(drafted.id))).toEqual([saved]);
  const [pair, alone] = [await site.run({ variants: [{ version }, {}] }), await site.run({ variants: [{ version }] })];
  expect(site.texts(await site.again(pair.id))).toEqual([["past", SOUL], saved]);
  expect(site.texts(await site.again(alone.id))).toEqual([saved]);
});

test("a lesson's text, which has no file, is asked as it was", async () => {
  const site = await start();
  const run = await site.run({ variants: [{ persona: "lesson-1", source: "Say ZED." }] });
  expect(run.subject).toEqual({ id: null, name: "lesson-1", draft: true });
  expect(site.texts(await site.again(run.id))).toEqual([["draft", "Say ZED."]]);
});

test("a judge that the test set named is named by it again", async () => {
  const judged = (judge) => `judge: custom:${judge}\n${suite(1, "{type: ask, value: Fine?}")}`;
  const site = await start(judged("first"));
  const { id } = await site.run();
  site.write("suites/s.yaml", judged("second"));
  expect((await site.again(id)).plan.judge.modelName).toBe("second");
});
