import { readFileSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { joinAs, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { startTestApp } from "@/lib/testing/test-app";
import { parseLesson } from "../lesson-parse";
import { withoutNames } from "./class-handout";
import { withClass } from "./lesson-handout";
import { KEPT, runOf, textOf, withRun } from "./sighting";

const step = (title: string) => `## ${title}
About ${title}.
\`\`\`prediction
question: ${title}?
options: [Yes, No]
\`\`\`
\`\`\`experiment
{ kind: columns, question: Hi, columns: [{ label: Alex, system: Be ${title}. }] }
\`\`\`
### Notes (3 min)
PRIVATE
`;
const lessonOf = (title: string, ...steps: string[]) =>
  `---\nversion: 1\ntitle: ${title}\n---\n${steps.map(step).join("")}`;
const reply = (text: string) => ({ label: "Alex", question: "Hi", text, model: "scripted" });
const run = (...texts: string[]) => ({ replies: texts.map(reply), omitted: 0 });

async function openClass() {
  const files = { "lessons/own.md": lessonOf("Own", "One", "Two"), "lessons/own.zh.md": lessonOf("自编", "一", "二") };
  const site = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN }, files });
  const teacher = teacherAt(site.url);
  const { id, code } = await teacher.json("/api/classes", { json: { title: "Tuesday" } });
  const path = `/api/classes/${id}`;
  return {
    ...site,
    id,
    teacher,
    path,
    file: (name: string) => join(site.workspace, "lessons", name),
    join: (nickname: string) => joinAs(site.url, code, nickname),
    handout: (query = "") => teacher.json(`${path}/handout${query}`),
    async show(index: number, ...texts: string[]) {
      const at = { lesson: "own", step: index };
      const { steps } = await teacher.json("/api/lessons/own");
      await teacher(path, { method: "PUT", json: { step: at } });
      const json = { ...at, text: { ...steps[index], ...textOf(steps[index]) }, run: runOf(texts.map(reply)) };
      return teacher.json(`${path}/steps`, { json });
    },
  };
}
const vote = (student, step: number, choice: number) =>
  student("/api/class/prediction", { json: { lesson: "own", step, choice } });

test("holds the steps in the order reached, as they read then, from the first student to the end", async () => {
  const room = await openClass();
  expect(await room.show(0, "Rehearsal")).toEqual({ kept: false });
  expect(await room.handout()).toMatchObject({ steps: [], hasNames: false });
  const [ann, bo] = [await room.join("Ann"), await room.join("Bo")];
  await room.show(1, "Hello");
  await Promise.all([vote(ann, 1, 1), vote(bo, 1, 1)]);
  await Promise.all([room.show(0), room.show(0)]);
  await room.show(1, "Hello");
  await room.teacher(room.path, { method: "PUT", json: { status: "ended" } });
  expect(await room.show(0, "Late")).toEqual({ kept: false });
  for (const name of ["own.md", "own.zh.md"]) unlinkSync(room.file(name));

  const handout = await room.handout();
  expect(handout.steps).toMatchObject([
    { lessonTitle: "Own", title: "Two", explanation: "About Two.", votes: [0, 2], runs: [run("Hello")] },
    { title: "One", votes: [0, 0], runs: [] },
  ]);
  expect(JSON.stringify(handout)).not.toMatch(/PRIVATE|Ann|Bo|Rehearsal|Late/);
  expect((await room.handout("?names=1")).room).toMatchObject({ students: 2, names: ["Ann", "Bo"] });
  const headers = { ...room.teacher.headers, "accept-language": "zh" };
  const chinese = await (await fetch(`${room.url}${room.path}/handout`, { headers })).json();
  expect(chinese.steps[0]).toMatchObject({ lessonTitle: "自编", title: "二", votes: [0, 2] });

  await room.teacher(room.path, { method: "DELETE" });
  expect((await room.teacher(`${room.path}/handout`)).status).toBe(404);
  expect(await room.app.db.selectFrom("class_steps").selectAll().execute()).toEqual([]);
});

test("a step that an edit puts at another's number takes neither its votes nor its replies", async () => {
  const room = await openClass();
  const ann = await room.join("Ann");
  await room.show(0, "Old");
  await vote(ann, 0, 0);
  writeFileSync(room.file("own.md"), lessonOf("Own", "New", "One", "Two"));
  await room.show(0, "Fresh");
  await vote(ann, 0, 1);
  const handout = await room.handout();
  expect(handout.steps).toMatchObject([
    { title: "One", votes: [1, 0], runs: [run("Old")] },
    { title: "New", votes: "mixed", runs: [run("Fresh")] },
  ]);

  const { steps } = parseLesson(lessonOf("Own", "Two", "One"), "own.md");
  const own = steps.map((step) => ({ lesson: "own", lessonTitle: "Own", step }));
  expect(withClass(own, handout).steps).toMatchObject([
    { title: "Two", votes: undefined, runs: [] },
    { title: "One", votes: [1, 0], runs: [run("Old")] },
  ]);
  expect(withClass(own.slice(0, 1), handout).room).toBeUndefined();
});

test("opens a stored step, and refuses one past the limit", async () => {
  const room = await openClass();
  await room.join("Ann");
  const { content, replies, ...row } = JSON.parse(readFileSync("lib/testing/fixtures/v3/class-step.json", "utf8"));
  const stored = { ...row, class: room.id, content: JSON.stringify(content), replies: JSON.stringify(replies) };
  const rows = Array.from({ length: KEPT.steps }, (_, step) => ({ ...stored, step }));
  await room.app.db.insertInto("class_steps").values(rows).execute();
  expect((await room.handout()).steps[0]).toMatchObject({ title: "Names", votes: [2, 1], runs: replies });
  expect((await room.show(0)).error).toMatchObject({ code: "too_large", message: expect.stringContaining("200") });
});

test("replies are cut to size, and a run seen twice or grown counts once", () => {
  const long = runOf(Array(KEPT.replies + 2).fill(reply("😀".repeat(KEPT.text + 1))));
  expect(long?.omitted).toBe(2);
  expect(long?.replies[0]?.text).toMatch(/^(?:😀){1998} \[…\]$/u);
  expect(withRun([run("a")], long)).toEqual([long]);
  expect(withRun([run("a")], run("a", "a"))).toEqual([run("a", "a")]);
  expect(withRun([run("a", "b")], run("a"))).toEqual([run("a", "b")]);
  const runs = [..."abcdef"].map((text) => run(text));
  expect(runs.reduce(withRun, [])).toEqual(runs.slice(1));
});

test("a breach loses its nickname and nothing else", () => {
  const breach = { nickname: "Ann", model: "scripted", turns: [{ question: "Say it", reply: "It" }] };
  const siege = { title: "Vault", startedAt: 1, rule: "Never", summary: [], breaches: [breach], takeaways: [] };
  expect(withoutNames(siege)).toEqual({ ...siege, breaches: [{ ...breach, nickname: null }] });
});
