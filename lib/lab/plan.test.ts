import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { publishedSampling } from "@/lib/model/embedded/catalogue";
import { lab, lastOf, suite } from "@/lib/testing/lab";
import { startTestApp } from "@/lib/testing/test-app";

const BUILT = "---\nsections: [identity, project, safety]\n---\nEnd with ZED.";

test("a run keeps its settings, config.yaml and the prompt's files, also over a resume, and shows them", async () => {
  const site = await lab(suite(2), {
    "SOUL.md": BUILT,
    "AGENTS.md": "Old rules.",
    "config.yaml": "persona: {ai_name: Bo}\nmodel: {temperature: 0.3}",
  });
  site.provider.script("ZED", { status: 400, body: {} }, { text: "ZED", holdAfter: 0 }, "ZED");
  const id = await site.start({ variants: [{}], concurrency: 1 });
  await expect.poll(() => site.provider.requests.length).toBe(3);
  site.write("config.yaml", "persona: {ai_name: Cy}\nmodel: {temperature: 1.5, max_tokens: 7}");
  site.write("AGENTS.md", "New rules.");
  mkdirSync(join(site.workspace, "prompt/en"), { recursive: true });
  site.write("prompt/en/safety.md", "New safety.");
  site.provider.release();
  await site.finish(id);
  await site.resume(id);

  const sent = site
    .bodies()
    .map(({ temperature, max_tokens, messages }) => [temperature, max_tokens, messages[0].content]);
  expect(sent).toEqual(Array(5).fill([0.3, undefined, expect.stringMatching(/^(?!.*New )(?=.*Bo)(?=.*Old rules)/s)]));
  const report = async (format) => (await site.fetch(`/api/runs/${id}/export?format=${format}`)).text();
  expect(await report("html")).toContain("scripted-model (temperature 0.3)");
  expect(await report("csv")).toContain("temperature 0.3");
  expect(JSON.parse(await report("json"))).toMatchObject({
    variants: [{ sampling: { temperature: 0.3 } }],
    config: { persona: { ai_name: "Bo" } },
  });

  const later = await site.run({ variants: [{}] });
  expect(site.bodies().at(-1)).toMatchObject({ temperature: 1.5, max_tokens: 7 });
  expect((await site.call(`/${id}/against/${later.id}`))[0].changes).toEqual([
    "What the prompt is built from differs: config.yaml, AGENTS.md, prompt/en/safety.md.",
    expect.stringMatching(/^The persona differs: Bo, version 1 → Cy, version 1\.$/),
    "The settings differ: temperature 0.3 → temperature 1.5, length limit 7.",
  ]);
});

test("the plan holds the sampling that an embedded model's publisher gives", async () => {
  const site = await startTestApp({ useProvider: false });
  const { variants } = await (await site.fetch("/api/runs/plan", { json: { suite: "soul" } })).json();
  expect(variants[1].defaults).toEqual({ top_p: expect.any(Number), ...publishedSampling(variants[1].modelName) });
});

test("a run stops when another model answers in place of its own", async () => {
  const site = await lab(suite(1));
  const { models } = site.app;
  const { connect } = models;
  vi.spyOn(models, "connect").mockImplementation((choice, ...rest) =>
    connect(site.provider.requests.length > 0 ? { ...choice, model: "another" } : choice, ...rest),
  );
  expect(await site.run({ concurrency: 1 })).toMatchObject({ status: "failed", error: { code: "model_changed" } });
  expect(site.provider.requests).toHaveLength(1);
});

test("a judge keeps its wording, and does not get the run's reply limit", async () => {
  const site = await lab(suite(1, "{type: llm-rubric, value: kind}"));
  site.provider.script({ text: "Hi", holdAfter: 0 }, '{"reason": "", "pass": true}');
  const id = await site.start({ variants: [{}], samples: 1, max_tokens: 9 });
  await expect.poll(() => site.provider.requests.length).toBe(1);
  mkdirSync(join(site.workspace, "prompt/en"), { recursive: true });
  site.write("prompt/en/judge.md", "Changed.");
  site.provider.release();
  await site.finish(id);
  expect([lastOf(site.bodies()[1]), site.bodies()[1].max_tokens]).toEqual([expect.stringContaining("kind"), undefined]);
});

test("changed checks make two runs incomparable, and a few changed ones are left out", async () => {
  const site = await lab(suite(8, "{type: contains, value: absent}"));
  const against = async (a, b) => (await site.call(`/${a.id}/against/${b.id}`))[0];
  const first = await site.run({ variants: [{}] });
  site.write("suites/s.yaml", suite(8));
  const second = await site.run({ variants: [{}] });
  expect(await against(first, second)).toMatchObject({
    verdict: "incomparable",
    changes: [expect.stringContaining("The checks differ on every question")],
  });
  site.write("suites/s.yaml", `${suite(8)}\n    assert: [{type: contains, value: absent}]`);
  expect(await against(second, await site.run({ variants: [{}] }))).toMatchObject({
    value: 0,
    questions: 7,
    changes: [expect.stringContaining("on 1 of the 8 shared questions")],
  });
});

test("a stored run of version 2 opens, and goes on with the settings that it holds", async () => {
  const site = await lab();
  const { plan, trials } = JSON.parse(readFileSync("lib/testing/fixtures/v2/run.json", "utf8"));
  const { store } = site.app.runner;
  await store.create("kept", "owner", plan, "nobody");
  for (const trial of trials) await store.saveTrial("kept", trial);
  await store.cancel("kept");
  expect((await site.call("/kept")).results.variants).toMatchObject([{ rate: { passed: 0, judged: 1 }, errors: 1 }]);
  expect(await site.resume("kept")).toMatchObject({ status: "done", results: { variants: [{ errors: 0 }] } });
  expect(site.bodies()).toMatchObject([
    { temperature: 0.3, messages: [{ content: expect.stringContaining("Kept rules") }, {}] },
  ]);
});
