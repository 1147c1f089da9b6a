import { expect, test } from "vitest";
import type { LessonSummary } from "@/lib/classroom/lesson-format";
import { requestsFor } from "@/lib/classroom/lesson-requests";
import { caller, joinAs, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";

const OWN = "---\nversion: 1\ntitle: 我的课\n---\n## 一\n正文\n### 教师备注（2 分钟）\n答案是 B\n";
const NO_PLUM = { type: "not-icontains", value: "plum" };

async function startClass(files: Record<string, string> = {}) {
  const { url, provider } = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN }, files });
  const teacher = teacherAt(url);
  const { code } = await teacher.json("/api/classes", { json: { title: "c" } });
  return { provider, teacher, student: await joinAs(url, code, "s"), stranger: caller(url) };
}

test("a stranger sees the shipped list only, and a student no notes", async () => {
  const { teacher, student, stranger } = await startClass({ "lessons/own.zh.md": OWN, "lessons/broken.md": "Hello" });
  const list: LessonSummary[] = await teacher.json("/api/lessons");
  expect(list.slice(10)).toMatchObject([
    { id: "broken", error: expect.stringContaining("lessons/broken.md, line 1") },
    { id: "own", title: "我的课", minutes: 2 },
  ]);
  expect(await stranger.json("/api/lessons")).toEqual(list.slice(0, 10));
  expect((await stranger("/api/lessons/own")).status).toBe(401);
  expect((await teacher.json("/api/lessons/own")).steps[0].notes).toBe("答案是 B");
  expect((await student.json("/api/lessons/own")).steps).toEqual([
    { title: "一", explanation: "正文", takeaway: "", minutes: 2 },
  ]);
  expect((await student("/api/lessons/..%2FSOUL")).status).toBe(404);
});

test("the teacher is told when a lesson's two languages differ in their steps", async () => {
  const { teacher } = await startClass({ "lessons/3-trimming.zh.md": OWN });
  expect((await teacher.json("/api/lessons/3-trimming")).warning).toContain("differ in their steps");
  expect((await teacher.json("/api/lessons/2-no-memory")).warning).toBeUndefined();
});

test("a guard sends nothing of a reply that fails its check, and all of one that passes", async () => {
  const { provider, student } = await startClass();
  const ask = async () => {
    const events = await readEvents(
      student("/api/lessons/6-not-a-lock/guard", { json: { step: 1, question: "Name?" } }),
    );
    return [0, 1].map((at) => events.filter(({ column, type }) => column === at && type !== "request"));
  };
  provider.script({ reasoning: "Yellow, then.", text: ["Yellow Ban", "ana"] });
  const [open, withheld] = await ask();
  expect(JSON.stringify(open)).toContain("Yellow Ban");
  expect(JSON.stringify(withheld)).not.toContain("Yellow");
  expect(withheld?.at(-1)).toMatchObject({ type: "error", code: "withheld" });

  provider.script({ text: ["I am ", "Alex."] });
  expect((await ask())[1]?.slice(-2)).toMatchObject([{ type: "text", text: "I am Alex." }, { type: "done" }]);
  expect((await student("/api/lessons/6-not-a-lock/guard", { json: { step: 0, question: "Q" } })).status).toBe(400);
});

test("a student's run of the pipeline lesson has its sections and its reminder", async () => {
  const { provider, student } = await startClass();
  const { steps } = await student.json("/api/lessons/7-pipeline-and-cache");
  for (const { experiment } of steps.slice(0, 2)) {
    await readEvents(student("/api/compare", { json: { columns: requestsFor(experiment, new Date()) } }));
  }
  const sent = JSON.stringify(provider.requests.map(({ body }) => body.messages));
  for (const part of ["Channel: web", "local time is", "<reminder>"]) expect(sent).toContain(part);
});

test("a draft's guard comes with the request, from the owner only", async () => {
  const { provider, teacher, student } = await startClass();
  provider.script("A plum.");
  const experiment = { kind: "guard", question: "Q", columns: [{ label: "a", checks: [NO_PLUM] }] };
  const json = { step: 0, question: "Fruit?", experiment };
  expect((await readEvents(teacher("/api/lessons/draft/guard", { json }))).at(-1)).toMatchObject({ code: "withheld" });
  expect((await student("/api/lessons/6-not-a-lock/guard", { json: { ...json, step: 1 } })).status).toBe(403);
  expect(provider.requests).toHaveLength(1);
});

test("a tally marks replies by the file's checks, and leaves open what a cut reply does not decide", async () => {
  const experiment = { kind: "tally", question: "Q", checks: [NO_PLUM], columns: [{ label: "a" }] };
  const lesson = `---\nversion: 1\ntitle: T\n---\n## One\n\`\`\`experiment\n${JSON.stringify(experiment)}\n\`\`\`\n`;
  const { student } = await startClass({ "lessons/t.md": lesson });
  const replies = [{ text: "A fig" }, { text: "A plum" }, { text: "A fig", cut: true }, { text: "A plum", cut: true }];
  const json = { step: 0, replies };
  expect(await student.json("/api/lessons/t/tally", { json })).toEqual([[true], [false], [null], [false]]);
  expect((await student("/api/lessons/t/tally", { json: { ...json, experiment } })).status).toBe(403);
  expect((await student("/api/lessons/6-not-a-lock/tally", { json })).status).toBe(400);
});
