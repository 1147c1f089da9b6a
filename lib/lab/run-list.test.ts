import { expect, test, vi } from "vitest";
import { lab, obeysSign, SOUL, suite } from "@/lib/testing/lab";
import { trendsOf } from "./trends";

async function start() {
  const site = await lab(suite(2), { "personas/bo.md": "---\nname: Bo\n---\nEnd with ZED." });
  return { ...site, list: async (query = "") => (await site.call(`/summaries${query}`)).runs };
}

test("a score is the whole persona's rate, in every experiment", async () => {
  const site = await start();
  await site.run({ variants: [{}, { persona: null }] });
  await site.run({ experiment: "sections" });
  await site.run({ experiment: "drift", samples: 1, rounds: 3, keep: 1 });
  const [drift, sections, effect] = (await site.list()).map(({ score }) => score);
  expect([drift, sections, effect]).toMatchObject([3, 4, 4].map((judged) => ({ value: 1, passed: judged, judged })));
  expect([sections.series === effect.series, drift.series === effect.series]).toEqual([true, false]);
});

test("a score is read once, and again after the errors were asked again", async () => {
  const site = await start();
  site.provider.script({ status: 400, body: {} }, "No.");
  const { id } = await site.run({ variants: [{}], concurrency: 1 });
  expect(await site.list()).toMatchObject([{ score: { passed: 0, judged: 3 } }]);
  const reads = (["find", "trials"] as const).map((name) => vi.spyOn(site.app.runner.store, name));
  await site.list();
  expect(reads.map(({ mock }) => mock.calls.length)).toEqual([0, 0]);
  site.provider.script(obeysSign);
  await site.resume(id);
  expect(await site.list()).toMatchObject([{ score: { passed: 1, judged: 4 } }]);
});

test("a run that was stopped, or had nothing to judge, has no score", async () => {
  const site = await start();
  site.provider.script("ZED", { status: 401, body: {} });
  await site.run({ variants: [{}], concurrency: 1 });
  site.provider.script("ZED");
  site.write("suites/s.yaml", "tests: [a]");
  await site.run();
  const runs = await site.list();
  expect(runs.map(({ status, score }) => [status, score])).toEqual([
    ["done", undefined],
    ["failed", undefined],
  ]);
});

test("a draft gets its number once it is saved, and runs follow a rename", async () => {
  const site = await start();
  await site.run({ variants: [{ persona: "bo" }] });
  const source = "---\nname: Bo\n---\nBe brief.";
  await site.run({ variants: [{ persona: "bo", source }] });
  const subjects = async (query?) => (await site.list(query)).map(({ subject }) => subject);
  expect(await subjects()).toEqual([
    { id: "bo", name: "Bo", draft: true },
    { id: "bo", name: "Bo", version: 1 },
  ]);
  site.write("personas/bo.md", source);
  await site.fetch("/api/personas/bo/rename", { json: { name: "Cy" } });
  expect(await subjects("?persona=cy")).toEqual([2, 1].map((version) => ({ id: "cy", name: "Bo", version })));
  expect(await subjects("?persona=bo")).toEqual([]);
});

test("a line joins only runs that differ in the persona's version alone", async () => {
  const site = await start();
  await site.run();
  site.write("SOUL.md", "Be brief.");
  await site.run();
  const second = await site.run({ samples: 1 });
  site.write("SOUL.md", `${SOUL}Really.`);
  await site.run({ temperature: 0.1 });
  await site.run({ variants: [{ model: { provider: "custom", model: "other" } }] });
  await site.run({ variants: [{ persona: "bo" }] });
  await site.run({ variants: [{ source: "A draft." }] });
  site.write("suites/s.yaml", suite(2, "{type: contains, value: Fine}"));
  await site.run();
  expect(trendsOf(await site.list())).toMatchObject([
    {
      persona: "soul",
      points: [
        { version: 1, value: 1 },
        { version: 2, value: 0, run: second.id },
      ],
    },
  ]);
});

test("the author's test sets come first, then the shipped ones that were changed", async () => {
  const site = await lab(suite(1, "{type: ask, value: Fine?}"), { "suites/tutor.yaml": suite(1) });
  const [own, changed, ...rest] = await (await site.fetch("/api/suites")).json();
  expect([own.name, own.shipped, own.judged]).toEqual(["s", undefined, true]);
  expect(changed).toMatchObject({ name: "tutor", shipped: "changed", judged: false });
  expect(new Set(rest.map(({ shipped }) => shipped))).toEqual(new Set(["unchanged"]));
});
