import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import type { LessonSummary } from "@/lib/classroom/lesson-format";
import { sampleStep } from "@/lib/classroom/own-lessons/samples";
import { caller } from "@/lib/testing/classroom";
import { startTestApp } from "@/lib/testing/test-app";

const lesson = (title: string, body = "Text") => `---\nversion: 1\ntitle: ${title}\n---\n## One\n${body}\n`;

async function start(files: Record<string, string> = {}) {
  const { url, workspace } = await startTestApp({ files });
  const call = caller(url);
  const save = (id: string, source: string, version?: string, language = "en") =>
    call(`/api/lesson-files/${id}`, { method: "PUT", json: { language, source, version } });
  const ids = async () => (await call.json("/api/lessons")).map(({ id }: LessonSummary) => id);
  return {
    call,
    inChinese: caller(url, { "accept-language": "zh" }),
    save,
    ids,
    fileAt: (name: string) => path.join(workspace, "lessons", name),
  };
}

test("a new lesson gets a free name that every system can store, and plays at once", async () => {
  const { call } = await start();
  const ids = [];
  for (const title of ["Roles: a start", "roles a START", "我的课", "CON", "../?"]) {
    const { id } = await call.json("/api/lesson-files", { json: { title } });
    expect(await call.json(`/api/lessons/${id}`)).toMatchObject({ title, steps: [{ minutes: 4 }] });
    ids.push(id);
  }
  expect(ids).toEqual(["roles-a-start", "roles-a-start-2", "我的课", "lesson", "lesson-2"]);
  expect((await call("/api/lesson-files", { json: { title: " " } })).status).toBe(400);
});

test("a duplicate has both languages, and a second one another title", async () => {
  const { call } = await start({ "lessons/a.md": lesson("Mine"), "lessons/a.zh.md": lesson("我的") });
  const copy = () => call.json("/api/lesson-files/a/duplicate", { method: "POST" });
  expect([await copy(), await copy()]).toEqual([{ id: "mine-copy" }, { id: "mine-copy-2" }]);
  expect(await call.json("/api/lesson-files/mine-copy-2")).toMatchObject({
    en: { source: lesson("Mine (copy 2)") },
    zh: { source: lesson("我的（副本 2）") },
  });
});

test("a save is refused when the file has moved on, is gone, or would be broken", async () => {
  const { call, save, fileAt } = await start({ "lessons/a.md": lesson("A") });
  const { en } = await call.json("/api/lesson-files/a");
  const saved = await (await save("a", lesson("B"), en.version)).json();
  expect((await save("a", lesson("B"), en.version)).status).toBe(200);
  expect((await save("a", lesson("C"), en.version)).status).toBe(409);
  expect((await save("a", lesson("C"))).status).toBe(409);
  const broken = await save("a", lesson("C", "### Note"), saved.version);
  expect((await broken.json()).error.message).toContain("lessons/a.md, line 6");
  expect(fs.readFileSync(fileAt("a.md"), "utf8")).toBe(lesson("B"));
  fs.unlinkSync(fileAt("a.md"));
  expect((await (await save("a", lesson("C"), saved.version)).json()).error.message).toContain("deleted");
  for (const id of ["..%2FSOUL", "a.zh"]) expect((await save(id, lesson("C"))).status).toBe(404);
});

test("a broken file opens, and keeps its Windows line ends when it is mended", async () => {
  const { call, save, fileAt } = await start({ "lessons/A.MD": "\uFEFFHello\r\nthere\r\n" });
  const { en } = await call.json("/api/lesson-files/a");
  expect(en.source).toBe("Hello\nthere\n");
  const saved = await (await save("a", lesson("A"), en.version)).json();
  expect(fs.readFileSync(fileAt("A.MD"), "utf8")).toBe(`\uFEFF${lesson("A").replaceAll("\n", "\r\n")}`);
  expect((await call.json("/api/lesson-files/a")).en).toEqual(saved);
});

test("a shipped pair goes to the trash together, and comes back once", async () => {
  const { call, ids } = await start();
  const before = await call.json("/api/lesson-files/3-trimming");
  const { receipt } = await call.json("/api/lesson-files/3-trimming", { method: "DELETE" });
  expect(await ids()).not.toContain("3-trimming");
  expect((await call("/api/lesson-files/3-trimming", { method: "DELETE" })).status).toBe(404);
  expect(await call.json("/api/lesson-trash")).toMatchObject([
    { receipt, title: "Trimming a long chat", files: ["3-trimming.md", "3-trimming.zh.md"] },
  ]);
  const restore = () => call(`/api/lesson-trash/${receipt}`, { method: "POST" });
  expect([(await restore()).status, (await restore()).status]).toEqual([200, 404]);
  expect(await call.json("/api/lesson-files/3-trimming")).toEqual(before);
});

test("one language can go alone, and a lesson whose name was taken returns under another", async () => {
  const { call, inChinese, save } = await start({ "lessons/a.md": lesson("Old"), "lessons/a.zh.md": lesson("旧") });
  const chinese = await call.json("/api/lesson-files/a?language=zh", { method: "DELETE" });
  expect((await inChinese.json("/api/lessons/a")).title).toBe("Old");
  const { receipt } = await call.json("/api/lesson-files/a", { method: "DELETE" });
  await save("a", lesson("New"));
  expect(await call.json(`/api/lesson-trash/${receipt}`, { method: "POST" })).toEqual({ id: "a-2" });
  expect((await call.json("/api/lessons/a")).title).toBe("New");
  await call(`/api/lesson-trash/${chinese.receipt}`, { method: "DELETE" });
  expect(await call.json("/api/lesson-trash")).toEqual([]);
});

test("a step is appended once, to both languages", async () => {
  const { call, inChinese, save } = await start();
  const append = async (kind: "guard" | "cache") => {
    const json = { step: sampleStep(kind, "en"), title: "Mine", summary: "S" };
    return (await call.json("/api/lesson-files/mine/steps", { json })).index;
  };
  expect([await append("guard"), await append("guard")]).toEqual([0, 0]);
  await save("mine", lesson("我的"), undefined, "zh");
  expect(await append("cache")).toBe(1);
  expect((await inChinese.json("/api/lessons/mine")).steps[1].experiment.kind).toBe("cache");
});
