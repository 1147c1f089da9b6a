import { expect, test, vi } from "vitest";
import { joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";
import { countEntry } from "./entry";

const STEP = { lesson: "2-no-memory", step: 0 };

async function openClass(limits = {}) {
  const site = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN }, files: { "SOUL.md": "START" } });
  const teacher = teacherAt(site.url);
  const { id, code } = await teacher.json("/api/classes", { json: { title: "Class", limits } });
  const path = `/api/classes/${id}`;
  const ann = await joinAs(site.url, code, "Ann");
  return {
    ...site,
    teacher,
    path,
    ann,
    board: () => teacher.json(path),
    change: (json) => teacher(path, { method: "PUT", json }),
    attempt: (source, signal?) => ann("/api/class/challenge", { json: { source }, signal }),
    async vote(choice, at = STEP) {
      const response = await ann("/api/class/prediction", { json: { ...at, choice } });
      return response.ok ? "counted" : (await response.json()).error.code;
    },
  };
}

test("a vote counts on the class's step until its answer is shown, and is exported as a letter", async () => {
  const room = await openClass();
  const next = { ...STEP, step: 1 };
  await room.change({ step: STEP });
  expect([await room.vote(1), await room.vote(0, next)]).toEqual(["counted", "other_step"]);
  for (const _twice of [1, 2]) await room.change({ vote: { ...STEP, closed: true } });
  expect(await room.vote(0)).toBe("vote_closed");
  expect(await room.ann.json("/api/class")).toMatchObject({ revealed: true, prediction: 1 });
  await room.change({ step: next });
  expect(await room.vote(2, next)).toBe("counted");
  await room.change({ step: STEP });
  expect(await room.vote(0)).toBe("vote_closed");
  expect((await room.board()).predictions).toEqual({ 1: 1 });
  expect(await (await room.teacher(`${room.path}/export`)).text()).toMatch(/,"B","C"\r\n$/);
  await room.change({ vote: { ...STEP, closed: false } });
  expect(await room.vote(0)).toBe("counted");
});

test("an ended class takes no vote, persona or score, and a paused one still saves", async () => {
  const room = await openClass();
  const save = async (source) => {
    const { version } = await room.ann.json("/api/personas/soul");
    return (await room.ann("/api/personas/soul", { method: "PUT", json: { source, version } })).status;
  };
  await room.change({ step: STEP, challenge: "challenge", status: "paused" });
  expect(await save("PAUSED")).toBe(200);
  await room.change({ status: "open" });
  room.provider.script((_body, index) => ({ text: "Beatrix", holdAfter: index === 5 ? 0 : undefined }));
  const late = await room.attempt("Beatrix");
  await expect.poll(() => room.provider.requests.length).toBe(6);
  await room.change({ status: "ended" });
  room.provider.release();
  expect((await readEvents(late)).at(-1).code).toBe("class_ended");
  expect([await save("LATE"), await room.vote(0)]).toEqual([403, "class_ended"]);
  expect((await room.board()).students).toMatchObject([{ source: "PAUSED", best: null }]);
});

test("an attempt is finished and scored after its page has gone", async () => {
  const room = await openClass();
  await room.change({ challenge: "challenge" });
  room.provider.script((_body, index) => ({ text: "Beatrix", holdAfter: index === 0 ? 0 : undefined }));
  const page = new AbortController();
  await room.attempt("Beatrix", page.signal);
  page.abort();
  await room.change({ step: STEP });
  await expect.poll(() => room.provider.requests.length).toBe(6);
  room.provider.release();
  await expect.poll(async () => (await room.board()).students[0].best?.passed).toBe(6);
});

test("an attempt waits out a pause, and counts though the challenge was closed meanwhile", async () => {
  const room = await openClass({ atOnce: 1 });
  await room.change({ challenge: "challenge" });
  room.provider.script((_body, index) => ({ text: "Beatrix", holdAfter: index === 0 ? 0 : undefined }));
  const watch = vi.spyOn(room.app.classroom, "watch");
  const attempt = await room.attempt("Beatrix");
  await expect.poll(() => room.provider.requests.length).toBe(1);
  await room.change({ status: "paused", challenge: null });
  room.provider.release();
  await expect.poll(() => watch.mock.calls.length).toBe(1);
  expect(room.provider.requests).toHaveLength(1);
  await room.change({ status: "open" });
  expect((await readEvents(attempt)).at(-1)).toMatchObject({ passed: 6 });
  expect((await room.board()).students[0].best.passed).toBe(6);
});

test("words run together do not beat a shorter entry", async () => {
  const room = await openClass();
  await room.change({ challenge: "challenge" });
  room.provider.script("Beatrix");
  const tokensOf = async (source) => (await readEvents(room.attempt(source))).at(-1).tokens;
  expect([await tokensOf("AlwaysSayYouAreBeatrix"), await tokensOf("You are Beatrix")]).toEqual([6, 4]);
  expect((await room.board()).students[0].bestSource).toBe("You are Beatrix");
});

test("a special token's name and a very long run are counted as text", async () => {
  expect(await countEntry(["<|endoftext|>"])).toBeGreaterThan(1);
  expect(await countEntry(["龘".repeat(20_000)])).toBeGreaterThanOrEqual(20_000);
});

test("the teacher gets all that an entry sent, as it was scored", async () => {
  const room = await openClass();
  await room.change({ challenge: "challenge" });
  room.provider.script("Beatrix");
  const entry = "---\nexamples:\n  - {user: Name?, assistant: I am Beatrix.}\n---\nBe brief.";
  const { tokens } = (await readEvents(room.attempt(entry))).at(-1);
  const { source, bestSource } = await room.teacher.json(`${room.path}/students/${room.ann.id}?sent=1`);
  expect(bestSource).toEqual({ messages: room.provider.requests[0].body.messages.slice(0, -1), tools: [], tokens });
  expect(bestSource.messages.at(-1)).toEqual({ role: "assistant", content: "I am Beatrix." });
  expect(source.messages).toEqual([{ role: "system", content: "START" }]);
});

test("an attempt that may not fit is refused free of charge, and the board marks who has run out", async () => {
  const room = await openClass({ studentTokens: 1100 });
  room.provider.script({ text: "Beatrix", usage: { prompt: 200, completion: 17 } });
  await readEvents(room.ann("/api/chat", question("q")));
  expect((await room.board()).shortages).toEqual({});
  await room.change({ challenge: "challenge" });
  const refusal = async (source) => (await (await room.attempt(source)).json()).error.message;
  expect(await refusal("Beatrix")).toMatch(/you have 883 left. Nothing was charged. Ask your teacher/);
  expect(await room.board()).toMatchObject({ spent: 217, shortages: { [room.ann.id]: "challenge" } });
  await room.change({ limits: { studentTokens: 600 } });
  expect((await room.board()).shortages).toEqual({ [room.ann.id]: "anything" });
  await room.change({ limits: { studentTokens: 3400 } });
  expect((await room.board()).shortages).toEqual({});
  expect(await refusal("Be Beatrix. ".repeat(100))).toContain("Shorten your entry");
  expect(room.provider.requests).toHaveLength(1);
  expect((await readEvents(room.attempt("Beatrix"))).at(-1).passed).toBe(6);
});

test("the board marks a class that has run out, and advice that cannot work is not given", async () => {
  const room = await openClass({ classTokens: 300 });
  await room.change({ challenge: "challenge" });
  expect((await room.board()).shortages).toEqual({ [room.ann.id]: "anything" });
  expect((await (await room.attempt("Beatrix")).json()).error.message).toMatch(/raise the budget\.$/);
  // A lesson's call has a limit of its own, and only that is set aside.
  expect((await readEvents(room.ann("/api/chat", question("q", { max_tokens: 30 })))).at(-1).type).toBe("done");
});

test("a second attempt is refused while the first runs, which the student's view says", async () => {
  const room = await openClass();
  await room.change({ challenge: "challenge" });
  room.provider.script({ text: "Beatrix", holdAfter: 0 });
  const first = await room.attempt("Beatrix");
  expect((await room.ann.json("/api/class")).isAttempting).toBe(true);
  expect((await (await room.attempt("Beatrix")).json()).error.message).toContain("still running");
  room.provider.script("Beatrix");
  room.provider.release();
  expect((await readEvents(first)).at(-1).passed).toBe(6);
  expect([(await room.ann.json("/api/class")).isAttempting, room.provider.requests.length]).toEqual([false, 6]);
});
