import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import type { Plan } from "@/lib/classroom/plans/format";
import { caller } from "@/lib/testing/classroom";
import { startTestApp } from "@/lib/testing/test-app";

const lesson = (...steps: string[]) =>
  `---\nversion: 1\ntitle: L\n---\n${steps.map((step) => `## ${step.replace(": ", "\n")}\n`).join("")}`;
const [A, B, C] = ["A: Apples", "B: Bears", "C: Cats"];

/** A plan of the second step of the lesson "l". */
async function start(files: Record<string, string> = {}, step = "B") {
  const { url, workspace } = await startTestApp({ files: { "lessons/l.md": lesson(A, B, C), ...files } });
  const call = caller(url);
  const load = (id = "p", language = "en"): Promise<Plan> =>
    caller(url, { "accept-language": language }).json(`/api/plans/${id}`);
  await call("/api/plans", { json: { title: "P" } });
  const json = { title: "P", steps: [{ lesson: "l", step, number: 2 }], version: (await load()).version };
  await call("/api/plans/p", { method: "PUT", json });
  return {
    call,
    load,
    json,
    workspace,
    write: (name: string, text: string) => fs.writeFileSync(path.join(workspace, name), text),
    found: async (language = "en") =>
      (await load("p", language)).steps.map(({ index, step }) => `${index} ${step.title}`),
  };
}

test("the shipped plan has the same steps in both languages, and fits its 45 minutes", async () => {
  const { load, call } = await start();
  const [english, chinese] = [await load("45-minutes"), await load("45-minutes", "zh")];
  const places = ({ steps }: Plan) => steps.map(({ lesson, index }) => `${lesson} ${index}`);
  expect(places(english)).toHaveLength(10);
  expect(places(chinese)).toEqual(places(english));
  expect(chinese).toMatchObject({ title: "45 分钟的上法", missing: [], warnings: [] });
  expect((await call.json("/api/plans"))[0].minutes).toBeLessThan(45);
});

test.each([
  ["inserted before", ["N: New", A, B, C], ["2 B"]],
  ["reordered", [B, C, A], ["0 B"]],
  ["retitled and moved", [A, C, "Z: Bears"], ["2 Z"]],
  ["rewritten", [A, "B: Bees", C], ["1 B"]],
  ["deleted", [A, C], []],
  ["replaced", [A, "N: New", C], []],
])("a step that is %s on disk is found, or named as gone", async (_, steps, expected) => {
  const { write, found, load } = await start();
  write("lessons/l.md", lesson(...steps));
  expect(await found()).toEqual(expected);
  const gone = [{ title: "B", reason: '"L" no longer has this step.' }];
  expect((await load()).missing).toMatchObject(expected.length ? [] : gone);
});

test("a namesake does not stand in for a deleted step", async () => {
  const { write, found } = await start({ "lessons/l.md": lesson("B: First", B, "B: Last") });
  expect(await found()).toEqual(["1 B"]);
  write("lessons/l.md", lesson("B: First", "B: Last"));
  expect(await found()).toEqual([]);
});

test("a plan follows a step through saves that change all of it, and keeps its comments", async () => {
  const { call, write, found, workspace } = await start();
  write("plans/p.yaml", "# Monday\nversion: 1\ntitle: P\nsteps:\n  # Slowly\n  - lesson: l\n    step: B\n");
  for (const step of ["Z: Bears", "Z: Zebras", "Y: Zebras"]) {
    const { version } = (await call.json("/api/lesson-files/l")).en;
    await call("/api/lesson-files/l", { method: "PUT", json: { language: "en", source: lesson(step, A), version } });
  }
  expect(await found()).toEqual(["0 Y"]);
  expect(fs.readFileSync(path.join(workspace, "plans/p.yaml"), "utf8")).toMatch(/# Monday[\s\S]+# Slowly/);
});

test("each language finds its own step, even when only one file was reordered or is left", async () => {
  const { write, found, call } = await start({ "lessons/l.zh.md": lesson("甲: 苹果", "乙: 熊", "丙: 猫") });
  write("lessons/l.md", lesson(B, A, C));
  expect([await found(), await found("zh")]).toEqual([["0 B"], ["1 乙"]]);
  await call("/api/lesson-files/l?language=en", { method: "DELETE" });
  expect(await found()).toEqual(["1 乙"]);
});

test("the shipped plan outlives the English file whose titles it names", async () => {
  const { call, load } = await start();
  await call("/api/lesson-files/2-no-memory?language=en", { method: "DELETE" });
  expect((await load("45-minutes")).steps).toHaveLength(10);
});

test("a deleted or broken lesson is named, and its steps return with it", async () => {
  const { call, load, write, found } = await start();
  const { receipt } = await call.json("/api/lesson-files/l", { method: "DELETE" });
  const { missing, version } = await load();
  expect(missing[0]?.reason).toBe('The lesson "l" was deleted or renamed.');
  await call("/api/plans/p", { method: "PUT", json: { title: "Q", steps: missing.map(({ ref }) => ref), version } });
  await call(`/api/lesson-trash/${receipt}`, { method: "POST" });
  expect(await found()).toEqual(["1 B"]);
  write("lessons/l.md", "Hello");
  expect((await load()).missing[0]?.reason).toContain("lessons/l.md, line 1");
});

test("a stale save is refused, a broken plan is named by its line, and a deleted one returns", async () => {
  const { call, json, found } = await start({ "plans/z.yaml": "version: 2\ntitle: Z\n" });
  expect((await call("/api/plans/p", { method: "PUT", json })).status).toBe(409);
  expect((await call.json("/api/plans")).at(-1).error).toContain('plans/z.yaml, line 1: "version"');
  const { receipt } = await call.json("/api/plans/p", { method: "DELETE" });
  expect((await call("/api/plans/p")).status).toBe(404);
  await call(`/api/lesson-trash/${receipt}`, { method: "POST" });
  expect(await found()).toEqual(["1 B"]);
});

test("a plan of version 1 opens, and its marks still find a retitled step", async () => {
  const { write, found, load } = await start();
  write("plans/p.yaml", fs.readFileSync("lib/testing/fixtures/v3/plan.yaml", "utf8"));
  write("lessons/l.md", lesson("Z: Bears", A));
  expect(await found()).toEqual(["0 Z", "1 A"]);
  expect(await load("p", "zh")).toMatchObject({ title: "周一", period: 40 });
});
