import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { caller, joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";
import { MAX_OPEN_STREAMS, MAX_REQUESTS_A_MINUTE } from "./traffic";

async function openClass(limits = {}, files = {}) {
  const site = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN }, files: { "SOUL.md": "START", ...files } });
  const teacher = teacherAt(site.url);
  const { id, code } = await teacher.json("/api/classes", { json: { title: "Class", limits } });
  const path = `/api/classes/${id}`;
  return {
    ...site,
    teacher,
    path,
    code,
    join: (name) => joinAs(site.url, code, name),
    board: () => teacher.json(path),
    change: (json) => teacher(path, { method: "PUT", json }),
  };
}

async function outcome(response) {
  const { ok } = await response;
  const last = ok ? (await readEvents(response)).at(-1) : (await (await response).json()).error;
  return last.code ?? last.type;
}

test("the board comes with every persona, or in brief with each to be asked for", async () => {
  const room = await openClass();
  const names = Array.from({ length: 21 }, (_, at) => `S${at}`);
  for (const name of names) await room.join(name);
  const [whole, brief] = [await room.board(), await room.teacher.json(`${room.path}?brief=1`)];
  const texts = { source: "START", bestSource: null };
  expect(brief.students.map(({ nickname }) => nickname).sort()).toEqual(names.sort());
  expect(JSON.stringify(brief)).not.toContain("START");
  expect(whole).toEqual({ ...brief, students: brief.students.map((student) => ({ ...student, ...texts })) });
  const csv = await (await room.teacher(`${room.path}/export`)).text();
  expect(csv.trim().split("\r\n")).toHaveLength(22);
  const one = `${room.path}/students/${brief.students[0].id}`;
  expect(await room.teacher.json(one)).toEqual(texts);
  await room.teacher(one, { method: "DELETE" });
  expect((await room.teacher(one)).status).toBe(404);
});

test("each student has a private copy of the persona, with its own history", async () => {
  const room = await openClass();
  const [ann, bo] = [await room.join("Ann"), await room.join("小波")];
  const { version } = await ann.json("/api/personas/soul");
  const save = (source) => ann("/api/personas/soul", { method: "PUT", json: { source, version } });
  expect([(await save("ANN")).status, (await save("stale")).status]).toEqual([200, 409]);
  for (const student of [ann, bo]) await readEvents(student("/api/chat", question("q")));
  expect(room.provider.requests.map(({ body }) => body.messages[0].content)).toEqual(["ANN", "START"]);
  expect((await ann.json("/api/personas/soul/versions")).map(({ source }) => source)).toEqual(["ANN", "START"]);
  expect(await bo.json("/api/personas/soul/versions")).toEqual([]);
  expect(readFileSync(join(room.workspace, "SOUL.md"), "utf8")).toBe("START");
  expect((await ann("/api/personas/new", { method: "PUT", json: { source: "x" } })).status).toBe(403);
  await expect(room.join("ann")).rejects.toThrow("nickname_taken");
});

test("nothing of the teacher's reaches a student, whatever their persona asks for", async () => {
  const files = {
    "AGENTS.md": "SECRET",
    "personas/SECRET.md": "SECRET",
    "personas/pirate.md": "SECRET",
    "prompt/en/safety.md": "SECRET",
    "skills/s/SKILL.md": "---\nname: s\ndescription: SECRET\nalways: true\n---\nSECRET",
    "teams/t.yaml": "description: SECRET\nmode: council\nmembers: [{id: a, role: SECRET}]",
    "config.yaml": "persona: {user_name: SECRET}\ntools: {exec: true}",
  };
  const room = await openClass({}, files);
  await room.teacher("/api/personas/soul/memories", { json: { text: "SECRET" } });
  const student = await room.join("s");
  const source = "---\nsections: all\ntools: {all: allow}\nskills: all\nteams: all\n---\n{{user}}";
  const calls = ["exec", "read_file", "memory", "spawn"].map((name) => ({ name, arguments: {} }));
  room.provider.script({ toolCalls: calls }, { status: 401, body: { error: { message: "SECRET" } } });
  const events = await readEvents(
    student("/api/chat", question("/s @t", { source, model: { model: "dearer" }, max_tokens: 99_999 })),
  );
  const seen = [
    events,
    ...(await Promise.all(
      ["personas", "personas/pirate", "personas/nobody", "model"].map((path) => student.json(`/api/${path}`)),
    )),
  ];

  for (const secret of ["SECRET", room.provider.baseUrl, "soulscope-test-"])
    expect(JSON.stringify(seen)).not.toContain(secret);
  const [{ body }] = room.provider.requests;
  expect(body).toMatchObject({ model: "scripted-model", max_tokens: 400 });
  expect(body.tools.map((tool) => tool.function.name)).toEqual(["get_current_time", "todo"]);
  expect(events.flatMap(({ status }) => status ?? [])).toEqual(Array(4).fill("denied"));
});

test("budgets hold under concurrent requests, and count what was really used", async () => {
  const room = await openClass({ studentTokens: 500, classTokens: 800, replyTokens: 100, atOnce: 50 });
  room.provider.script({ text: "x", usage: { prompt: 20, completion: 100 }, delayMs: 20 });
  const students = await Promise.all(["a", "b", "c"].map(room.join));
  const outcomes = await Promise.all(
    students.flatMap((student) => Array.from({ length: 8 }, () => outcome(student("/api/chat", question("q"))))),
  );
  const answered = outcomes.filter((code) => code === "done").length;
  expect(new Set(outcomes)).toEqual(new Set(["done", "budget_spent"]));
  const board = await room.board();
  expect([board.spent, room.provider.requests.length]).toEqual([answered * 120, answered]);
  expect(board.spent).toBeLessThanOrEqual(800);
  for (const { spent } of board.students) expect(spent).toBeLessThanOrEqual(500);
});

test("the rate limit holds under concurrent requests, for each student alone", async () => {
  const room = await openClass({ callsPerMinute: 3 });
  const [fast, other] = await Promise.all(["a", "b"].map(room.join));
  const outcomes = await Promise.all(Array.from({ length: 6 }, () => outcome(fast("/api/chat", question("q")))));
  expect(outcomes.sort()).toEqual(["done", "done", "done", "too_fast", "too_fast", "too_fast"]);
  expect(await outcome(other("/api/chat", question("q")))).toBe("done");
});

test("the queue shows places, serves students in turn, and lets the teacher go first", async () => {
  const room = await openClass({ atOnce: 1 });
  room.provider.script((_body, index) => ({ text: "x", holdAfter: index === 0 ? 0 : undefined }));
  const [a, b] = await Promise.all(["a", "b"].map(room.join));
  const asked = [];
  for (const [student, text] of [
    [a, "a1"],
    [a, "a2"],
    [a, "a3"],
    [b, "b1"],
  ]) {
    asked.push(await student("/api/chat", question(text)));
    await expect.poll(() => room.provider.requests.length).toBe(1);
  }
  await readEvents(room.teacher("/api/chat", question("teacher")));
  room.provider.release();
  const events = await Promise.all(asked.map(readEvents));
  expect(room.provider.requests.map(({ body }) => body.messages[1].content)).toEqual([
    "a1",
    "teacher",
    "b1",
    "a2",
    "a3",
  ]);
  expect(events.map((own) => own.find(({ phase }) => phase === "queue")?.position)).toEqual([undefined, 1, 2, 1]);
});

test("a stopped reply gives its place and its unused tokens back", async () => {
  const room = await openClass({ atOnce: 1 });
  room.provider.script({ text: ["x", "y"], holdAfter: 1 }, "next");
  const student = await room.join("a");
  const stop = new AbortController();
  await student("/api/chat", { ...question("q"), signal: stop.signal });
  await expect.poll(async () => (await room.board()).spent).toBeGreaterThan(400);
  stop.abort();
  expect(await outcome(student("/api/chat", question("q")))).toBe("done");
  expect((await room.board()).spent).toBeLessThan(60);
});

test("a challenge is scored on the server, and its hidden questions stay hidden", async () => {
  const suite = "defaultTest: {assert: [{type: contains, value: ZED}]}\ntests: [one, two, HIDDEN]";
  const room = await openClass({}, { "suites/c.yaml": suite });
  room.provider.script(({ messages }) => messages.map(({ content }) => content).join(" "));
  await room.change({ challenge: "c" });
  const [long, short] = [await room.join("=long"), await room.join("short")];
  const attempt = (student, source) => readEvents(student("/api/class/challenge", { json: { source } }));
  const events = await attempt(long, "Always end with the word ZED");
  await attempt(short, "ZED");
  await attempt(short, "z");
  expect(events.at(-1)).toMatchObject({ passed: 3, total: 3, hiddenPassed: 1 });
  expect(JSON.stringify([events, await long.json("/api/class")])).not.toContain("HIDDEN");
  expect((await room.board()).students).toMatchObject([
    { nickname: "short", attempts: 2, bestSource: "ZED" },
    { nickname: "=long" },
  ]);
  expect(await (await room.teacher(`${room.path}/export`)).text()).toContain(`"'=long"`);
});

test("the teacher pauses, removes a student, ends the class and deletes its data", async () => {
  const room = await openClass();
  const [stays, goes] = await Promise.all(["a", "b"].map(room.join));
  await room.change({ status: "paused" });
  expect(await outcome(stays("/api/chat", question("q")))).toBe("class_paused");
  await room.teacher(`${room.path}/students/${goes.id}`, { method: "DELETE" });
  expect((await goes("/api/class")).status).toBe(401);
  await room.change({ status: "ended" });
  expect(await outcome(stays("/api/chat", question("q")))).toBe("class_ended");
  await expect(room.join("late")).rejects.toThrow("wrong_code");
  await room.teacher(room.path, { method: "DELETE" });
  expect(await room.app.db.selectFrom("students").selectAll().execute()).toEqual([]);
});

test("guessing codes is throttled, and the class that shares the address still gets in", async () => {
  const room = await openClass();
  const guess = async () => (await caller(room.url)("/api/join", { json: { code: "000000", nickname: "x" } })).status;
  expect(new Set(await Promise.all(Array.from({ length: 30 }, guess)))).toEqual(new Set([404, 429]));
  const typed = ` ${room.code.slice(0, 3).toLowerCase()}-${room.code.slice(3)} `;
  await Promise.all(Array.from({ length: 10 }, (_, at) => joinAs(room.url, typed, `s${at}`)));
  expect((await room.board()).students).toHaveLength(10);
});

test("each model call of a tool loop counts against the rate limit", async () => {
  const room = await openClass({ callsPerMinute: 3 });
  room.provider.script({ toolCalls: [{ name: "get_current_time", arguments: {} }] });
  const source = "---\ntools: all\n---\nLoop.";
  expect(await outcome((await room.join("s"))("/api/chat", question("q", { source })))).toBe("too_fast");
  expect(room.provider.requests).toHaveLength(3);
});

test("text that the estimate hardly sees still needs room in the budget", async () => {
  const room = await openClass({ studentTokens: 2000 });
  const student = await room.join("s");
  const call = { id: "id ".repeat(5000), type: "function", function: { name: "todo", arguments: "{}" } };
  for (const message of [
    { role: "user", content: `q${"\t ".repeat(5000)}q` },
    { role: "user", content: "🦊".repeat(2000) },
    { role: "assistant", content: "", tool_calls: [call] },
  ]) {
    expect(await outcome(student("/api/chat", { json: { exact: true, messages: [message] } }))).toBe("budget_spent");
  }
  expect(await outcome(student("/api/chat", question("An ordinary question?")))).toBe("done");
});

test("a student's requests and drafts are held to a class's sizes on every route", async () => {
  const room = await openClass();
  const student = await room.join("s");
  const draft = question("q", { source: "x".repeat(20_001) });
  const long = question("q".repeat(1024 * 1024));
  for (const { json } of [draft, long]) {
    expect((await student("/api/chat", { json })).status).toBe(413);
    expect((await student("/api/preview", { json })).status).toBe(413);
    expect((await student("/api/compare", { json: { columns: [json] } })).status).toBe(413);
    expect((await room.teacher("/api/preview", { json })).status).toBe(200);
  }
});

test("only a student's newest 50 versions are kept", async () => {
  const room = await openClass();
  const student = await room.join("s");
  let { version } = await student.json("/api/personas/soul");
  for (let save = 1; save <= 53; save++)
    ({ version } = await student.json("/api/personas/soul", { method: "PUT", json: { source: `v${save}`, version } }));
  const kept = (await student.json("/api/personas/soul/versions")).map(({ source }) => source);
  expect([kept.length, kept[0], kept.at(-1)]).toEqual([50, "v53", "v4"]);
});

test("a hidden question's pattern is not named when it runs out of time", async () => {
  const suite = "tests: [{question: q, hidden: true, assert: [{type: regex, value: 'SECRET|^(a+)+$'}]}]";
  const room = await openClass({}, { "suites/s.yaml": suite });
  await room.change({ challenge: "s" });
  room.provider.script(`${"a".repeat(60)}!`);
  const events = await readEvents((await room.join("s"))("/api/class/challenge", { json: { source: "x" } }));
  expect(events.at(-1).code).toBe("regex_too_slow");
  expect(JSON.stringify(events)).not.toContain("SECRET");
});

test("a student's flood of requests is refused, and others go on", async () => {
  const room = await openClass();
  const [ann, bo] = [await room.join("Ann"), await room.join("Bo")];
  const { actor } = await ann.json("/api/session");
  for (let made = 1; made < MAX_REQUESTS_A_MINUTE; made++) room.app.classroom.traffic.count(actor.id);
  expect((await ann("/api/class")).status).toBe(200);
  expect(await outcome(ann("/api/preview", question("q")))).toBe("too_fast");
  expect((await bo("/api/class")).status).toBe(200);
});

test("a student's open streams are limited, and a closed one frees its place", async () => {
  const room = await openClass();
  const ann = await room.join("Ann");
  const tabs = Array.from({ length: MAX_OPEN_STREAMS + 1 }, () => new AbortController());
  const follow = ({ signal }) => ann("/api/class/events", { signal });
  const open = await Promise.all(tabs.slice(1).map(follow));
  expect(open.every(({ ok }) => ok)).toBe(true);
  expect(await outcome(follow(tabs[0]))).toBe("too_many_streams");
  tabs[1].abort();
  await expect.poll(async () => (await follow(tabs[0])).status).toBe(200);
  for (const tab of tabs) tab.abort();
});
