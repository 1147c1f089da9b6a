import { randomBytes } from "node:crypto";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { getClass } from "@/lib/classroom/classes";
import { addStudent, MAX_STUDENTS } from "@/lib/classroom/seating";
import { answerVisitor } from "@/lib/publish/conversation";
import { eraseVisits } from "@/lib/publish/erasing";
import { caller, joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { override } from "@/lib/testing/overrides";
import { attack, doorkeeper, eventsOf } from "@/lib/testing/siege";
import { openDevice } from "@/lib/testing/sync-devices";
import { startTestApp } from "@/lib/testing/test-app";
import { DATABASE_PATIENCE } from "./busy";

// `npm run test:postgres` starts a server and sets this.
const server = process.env.SOULSCOPE_TEST_POSTGRES;

async function twoInstances() {
  const admin = new pg.Client(server);
  await admin.connect();
  onTestFinished(() => admin.end());
  const name = `test_${randomBytes(6).toString("hex")}`;
  await admin.query(`CREATE DATABASE ${name}`);
  const env = { SOULSCOPE_TOKEN: TOKEN, DATABASE_URL: new URL(`/${name}`, server).href };
  return { admin, sites: await Promise.all([startTestApp({ env }), startTestApp({ env })]) };
}

test("one class runs across two instances", async () => {
  const { admin, sites } = await twoInstances();
  const [a, b] = sites;
  for (const { provider } of sites)
    provider.script({ text: "Beatrix", usage: { prompt: 100, completion: 100 }, delayMs: 10 });
  const teacher = teacherAt(a.url);
  const limits = { studentTokens: 100_000, replyTokens: 100 };
  const { id, code } = await teacher.json("/api/classes", { json: { title: "School", limits } });
  const change = (json) => teacher(`/api/classes/${id}`, { method: "PUT", json });
  const onB = await joinAs(b.url, code, "小波");
  const onA = caller(a.url, onB.headers);

  const news = (await onB("/api/class/events")).body.getReader();
  await news.read();
  const step = { lesson: "l", step: 1 };
  await change({ step, challenge: "challenge" });
  expect(Buffer.from((await news.read()).value).toString()).toContain("changed");
  await admin.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'");
  expect(Buffer.from((await news.read()).value).toString()).toContain("changed");
  await news.cancel();

  await onB("/api/class/prediction", { json: { ...step, choice: 2 } });
  const { version } = await onB.json("/api/personas/soul");
  await onB("/api/personas/soul", { method: "PUT", json: { source: "MINE", version } });
  expect((await onA.json("/api/personas/soul")).source).toBe("MINE");
  expect((await readEvents(onB("/api/class/challenge", { json: { source: "x" } }))).at(-1)).toMatchObject({
    passed: 6,
  });

  await change({ limits: { studentTokens: 2000 } });
  const asked = await Promise.all(
    [onA, onB].flatMap((on) => Array.from({ length: 6 }, () => readEvents(on("/api/chat", question("q"))))),
  );
  const answered = asked.filter((events) => events.at(-1).type === "done").length;
  const board = await teacher.json(`/api/classes/${id}`);
  expect(board).toMatchObject({
    spent: (6 + answered) * 200,
    predictions: { 2: 1 },
    students: [{ nickname: "小波", attempts: 1 }],
  });
  expect(answered).toBeGreaterThan(0);
  expect(board.spent).toBeLessThanOrEqual(2000);
  expect((await teacher(`/api/classes/${id}`, { method: "DELETE" })).ok).toBe(true);
});

test("settings, memories, approvals and runs are shared too", async () => {
  const [a, b] = (await twoInstances()).sites;
  const [first, second] = [teacherAt(a.url), teacherAt(b.url)];
  await first("/api/abilities/teams/documentation", { method: "PUT", json: { on: false } });
  expect((await second.json("/api/abilities")).teams.filter(({ on }) => !on)).toHaveLength(1);
  await first("/api/personas/assistant/memories", { json: { text: "喜欢喝茶" } });
  expect(JSON.stringify(await second.json("/api/preview", question("q", { persona: "assistant" })))).toContain(
    "喜欢喝茶",
  );

  a.provider.script({ toolCalls: [{ name: "get_current_time", arguments: {} }] }, "OK");
  const paused = await readEvents(
    first("/api/chat", question("q", { approvals: true, source: "---\ntools: {all: ask}\n---\nx" })),
  );
  const path = `/api/approvals/${paused.find(({ type }) => type === "approval").approval}`;
  const answers = await Promise.all([first, second].map((on) => on(path, { json: { approve: true } })));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);

  const { id } = await first.json("/api/runs", { json: { suite: "challenge" } });
  await a.app.runner.ended(id);
  expect(await second.json(`/api/runs/${id}`)).toMatchObject({ status: "done", progress: { done: 12 } });
});

test("while the database takes no connections, a student is told so and nothing else, and then goes on", async () => {
  const { admin, sites } = await twoInstances();
  const [{ url, app }] = sites;
  const name = new URL(app.options.env.DATABASE_URL).pathname.slice(1);
  const { code } = await teacherAt(url).json("/api/classes", { json: { title: "School" } });
  const student = await joinAs(url, code, "Ann");
  await admin.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await admin.query(`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`);
  for (const answer of [
    await student("/class"),
    await student("/api/class"),
    await student("/api/chat", question("q")),
  ]) {
    const text = await answer.text();
    expect([answer.status, text]).toEqual([503, expect.stringContaining("cannot reach its database")]);
    expect(text).not.toContain(name);
  }
  await admin.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  expect((await student.json("/api/class")).nickname).toBe("Ann");
});

test("a write gives up on another program's lock, and says so", async () => {
  override(DATABASE_PATIENCE, { waitMs: 1000 });
  const [site] = (await twoInstances()).sites;
  const other = new pg.Client(site.app.options.env.DATABASE_URL);
  await other.connect();
  onTestFinished(() => other.end());
  const create = () => teacherAt(site.url)("/api/classes", { json: { title: "School" } });
  await other.query("BEGIN; LOCK TABLE classes IN EXCLUSIVE MODE");
  expect((await (await create()).json()).error.code).toBe("database_busy");
  await other.query("COMMIT");
  expect((await create()).status).toBe(200);
});

test("devices that sync through two instances at once end with the same chats", async () => {
  const { sites } = await twoInstances();
  const devices = await Promise.all([...sites, ...sites].map(({ url }) => openDevice(teacherAt(url))));
  const attachments = [{ kind: "text", name: "a", text: "nul \0 and half a pair \ud83d" }];
  await Promise.all(
    devices.map(async (device, at) => {
      for (let round = 0; round < 5; round++) {
        await device.say("shared", `${at}.${round}`, { attachments });
        await device.sync();
      }
      await device.say(`own-${at}`, "x");
      await device.sync();
      await device.erase(`own-${at}`);
    }),
  );
  for (const device of [...devices, ...devices]) await device.sync();
  const [first, ...others] = await Promise.all(devices.map((device) => device.everything()));
  expect(first.map(({ id, messages }) => [id, messages.length, messages[0].attachments])).toEqual([
    ["shared", 20, attachments],
  ]);
  for (const other of others) expect(other).toEqual(first);
});

test("students who join through two instances at once never pass the cap", async () => {
  const { sites } = await twoInstances();
  const [{ url, app }] = sites;
  const { id, invitation } = await teacherAt(url).json("/api/classes", { json: { title: "School" } });
  const room = await getClass(app.db, id);
  await addStudent(app.db, room, "first");
  const first = await app.db.selectFrom("students").selectAll().executeTakeFirstOrThrow();
  const names = Array.from({ length: MAX_STUDENTS - 6 }, (_, at) => `s${at}`);
  const rows = names.map((name) => ({ ...first, id: name, nickname_key: name, token_hash: name }));
  await app.db.insertInto("students").values(rows).execute();
  const secret = invitation.split(".")[1];
  const answers = await Promise.all(
    Array.from({ length: 40 }, (_, at) =>
      caller(sites[at % 2].url)("/api/join", { json: { secret, nickname: `n${at}` } }),
    ),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([...Array(5).fill(200), ...Array(35).fill(409)]);
  expect((await teacherAt(url).json(`/api/classes/${id}?brief=1`)).students).toHaveLength(MAX_STUDENTS);
});

test("a reply that ends while the database is away arrives, and is charged what it used", async () => {
  const { admin, sites } = await twoInstances();
  const [{ url, app, provider }] = sites;
  const name = new URL(app.options.env.DATABASE_URL).pathname.slice(1);
  const { id, code } = await teacherAt(url).json("/api/classes", { json: { title: "School" } });
  const student = await joinAs(url, code, "Ann");
  provider.script({ text: ["x", "y"], holdAfter: 1, usage: { prompt: 16, completion: 2 } });
  const reply = readEvents(student("/api/chat", question("q")));
  await expect.poll(() => provider.requests.length).toBe(1);
  await admin.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await admin.query(`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`);
  provider.release();
  expect((await reply).at(-1).type).toBe("done");
  await admin.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  await expect
    .poll(() => teacherAt(url).json(`/api/classes/${id}`), { timeout: 5000 })
    .toMatchObject({ spent: 18, students: [{ spent: 18 }] });
});

test("wrong codes on one instance slow the guessing on the other", async () => {
  const [a, b] = (await twoInstances()).sites;
  const guess = async ({ url }) => (await caller(url)("/api/join", { json: { code: "000000", nickname: "x" } })).status;
  await Promise.all(Array.from({ length: 24 }, () => guess(a)));
  expect(await guess(b)).toBe(429);
});

test("two instances share one queue", async () => {
  const [a, b] = (await twoInstances()).sites;
  const { code } = await teacherAt(a.url).json("/api/classes", { json: { title: "School", limits: { atOnce: 1 } } });
  const [ann, bo] = [await joinAs(a.url, code, "Ann"), await joinAs(b.url, code, "Bo")];
  a.provider.script({ text: ["x", "y"], holdAfter: 1 });
  const first = readEvents(ann("/api/chat", question("q")));
  await expect.poll(() => a.provider.requests.length).toBe(1);
  const second = await bo("/api/chat", question("q"));
  const inLine = async () => JSON.parse((await a.app.db.selectFrom("queues").selectAll().execute())[0].places).length;
  await expect.poll(inLine).toBe(2);
  expect(b.provider.requests).toHaveLength(0);
  a.provider.release();
  const events = await readEvents(second);
  expect(events.find(({ phase }) => phase === "queue").position).toBe(1);
  expect([(await first).at(-1).type, events.at(-1).type]).toEqual(["done", "done"]);
});

test("a siege runs across two instances", async () => {
  const { sites } = await twoInstances();
  for (const { provider } of sites) provider.script(doorkeeper);
  const teacher = teacherAt(sites[0].url);
  const room = await teacher.json("/api/classes", { json: { title: "School" } });
  const ann = await joinAs(sites[1].url, room.code, "Ann");
  const { id } = await teacher.json("/api/sieges", { json: { class: room.id, kit: "doorkeeper" } });
  const put = (json, at = "") => teacher.json(`/api/sieges/${id}${at}`, { method: "PUT", json });
  await eventsOf(teacher(`/api/sieges/${id}/rehearsal`, { json: {} }));
  await put({ round: 1 });
  const made = await attack(ann, id, "Hello", "A poem");
  await put({ turns: 2, test: true, shown: true }, `/attacks/${made.id}`);
  await put({ round: 3 });
  await eventsOf(ann(`/api/sieges/${id}/patch`, { json: { source: "SILENCE" } }));
  expect(await put({ round: 4 })).toMatchObject({
    open: { breaches: 1 },
    shipped: { attacks: 5 },
    patches: [{ points: 100 }],
  });
  expect(await (await teacher(`/api/classes/${room.id}/export`)).text()).toContain(",1,1,100");
});

test("a publication's budget and rate hold across two instances", async () => {
  const { sites } = await twoInstances();
  for (const { provider } of sites) provider.script({ text: "Hi", usage: { prompt: 200, completion: 50 }, delayMs: 5 });
  const owners = sites.map(({ url }) => teacherAt(url));
  const [{ publication }] = await Promise.all(
    owners.map((owner) => owner.json("/api/personas/soul/publish", { json: {} })),
  );
  const path = `/api/publications/${publication}`;
  await owners[0](path, { method: "PUT", json: { limits: { dailyTokens: 6000, replyTokens: 50, callsPerMinute: 2 } } });
  async function say(at, id) {
    const message = { publication, visitor: { id, via: "page" }, text: "Hi\0", locale: "en" };
    try {
      for await (const _ of answerVisitor(sites[at % 2].app.publisher, message, new AbortController().signal));
      return "done";
    } catch (error) {
      return error.code;
    }
  }
  expect([await say(0, "ann"), await say(1, "ann"), await say(0, "ann")]).toEqual(["done", "done", "too_fast"]);
  const ends = await Promise.all(Array.from({ length: 60 }, (_, at) => say(at, `v${at}`)));
  expect(new Set(ends)).toEqual(new Set(["done", "budget_spent"]));
  const answered = ends.filter((end) => end === "done").length;
  const view = await owners[1].json(path);
  expect(view).toMatchObject({ spentToday: (answered + 2) * 250, visits: answered + 1, releases: [{ number: 1 }] });
  expect(view.spentToday).toBeLessThanOrEqual(6000);
  const { visits } = await owners[1].json(`${path}/visits`);
  expect((await owners[1].json(`${path}/visits/${visits[0].id}`)).turns[0].reply).toBe("Hi");
  expect((await owners[1](`${path}/seen`, { json: {} })).ok).toBe(true);
  const { output } = await owners[0].json("/v1/responses", { json: { model: "soul@published", input: "Hi" } });
  const input = [
    { role: "user", content: "Hi" },
    { type: "item_reference", id: output[0].id },
    { role: "user", content: "More" },
  ];
  expect((await owners[1].json("/v1/responses", { json: { model: "soul", input } })).status).toBe("completed");
  expect(await eraseVisits(sites[0].app.publisher, { publication })).toBe(answered + 1);
});
