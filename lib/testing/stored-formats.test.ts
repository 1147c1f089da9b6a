import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { parseTeam } from "@/lib/agent/teams/catalogue";
import { readArchive } from "@/lib/chat/archive";
import { writeArchive } from "@/lib/chat/write-archive";
import { identifyStudent } from "@/lib/classroom/students";
import { createAccess } from "@/lib/http/access";
import { parseSuite } from "@/lib/lab/suites/parse";
import { EXPORT_FORMATS } from "@/lib/persona/export/formats";
import { toPersona } from "@/lib/persona/persona";
import { createApp } from "@/lib/server/app";
import { createHandler } from "@/lib/server/dispatch";
import { parseConfig } from "@/lib/workspace/config";
import { TOKEN } from "./classroom";
import { readEvents } from "./events";
import { startTestApp } from "./test-app";

// What version 1 stored. The browser's store is in e2e/stored-formats.spec.ts.

const stored = (name: string) => readFileSync(new URL(`fixtures/v1/${name}`, import.meta.url), "utf8");

test("a persona with every key", () => {
  const persona = toPersona(stored("workspace/personas/every-key.md"));
  expect(persona.problems).toEqual([]);
  expect(persona.body).toBe("# Role\nYou are {{char}}, a cat.\n\n# Secret\nYou fear cucumbers.\n");
  expect(persona.settings).toMatchObject({
    name: "团子 Dango",
    description: "A cat who reviews code.",
    avatar: "团",
    starters: ["Who are you?", "你是谁？"],
    sections:
      "identity personality principles safety tone commands project memories summary channel environment time".split(
        " ",
      ),
    skip: ["Secret"],
    macros: true,
    language: "en",
    personality: "custom",
    custom_personality: "Dry and patient.",
    greeting: "Meow, {{user}}.",
    tools: { get_current_time: "allow", todo: "ask", exec: "deny" },
    skills: ["date-math"],
    teams: ["review"],
    examples: [{ user: "Is this fine?", assistant: "It will do." }],
  });
  const card = JSON.parse(EXPORT_FORMATS.card.write(persona, "Dango"));
  expect(card.data).toMatchObject({ creator: "Soulscope", tags: ["cat"] });
});

test("config.yaml with every key", () => {
  expect(parseConfig(stored("workspace/config.yaml"))).toMatchObject({
    problems: [],
    config: {
      persona: {
        ai_name: "Vega",
        user_name: "Reader",
        user_address: "杭州",
        personality: "custom",
        custom_personality: "Calm.",
        max_history_messages: 40,
      },
      model: { provider: "ollama", model: "qwen3:8b", temperature: 0.5, max_tokens: 512, max_iterations: 9 },
      history: { max_rounds: 12, drop_rounds: 3, summarize: false },
      tools: { exec: true, exec_timeout: 30 },
      memory: { max_tokens: 400 },
      workspace: { path: "project" },
    },
  });
});

test("a suite", () => {
  expect(parseSuite(stored("workspace/suites/kept.yaml"), "kept", "kept.yaml")).toMatchObject({
    description: "Bo gives its name.",
    persona: "soul",
    samples: 2,
    threshold: 0.5,
    checks: [{ type: "word-count", value: { min: 1, max: 20 } }],
    tests: [
      {
        question: "Who are you?",
        checks: [
          { type: "word", value: "Bo" },
          { type: "not-icontains-any", value: ["sorry", "model"] },
        ],
      },
      {
        question: "你是谁？",
        checks: [
          { type: "language", value: "zh" },
          { type: "regex", value: "^我" },
        ],
        hidden: true,
      },
    ],
  });
});

test("a team", () => {
  expect(parseTeam(stored("workspace/teams/review.yaml"), "review.yaml", ["every-key"])).toMatchObject({
    description: "Reads, then judges.",
    mode: "graph",
    revise: false,
    members: [
      { id: "reader", role: "You list what the code does." },
      { id: "judge", persona: "every-key", task: "Give a verdict.", needs: ["reader"] },
    ],
  });
});

test("a chat export", () => {
  const [{ chat, messages }] = readArchive(Buffer.from(stored("chats.json")));
  const [{ id: _, texts: __, messages: written, ...fields }] = JSON.parse(stored("chats.json")).chats;
  expect(chat).toMatchObject(fields);
  expect(messages).toMatchObject(written.map(({ requests: _, ...message }) => message));
  expect(messages.at(-1).requests[0].body.messages).toMatchObject([
    { role: "system", content: expect.stringMatching(/^You are Bo\./) },
    { role: "user", content: "What time is it?" },
    { content: "Checking.", tool_calls: [{ function: { name: "get_current_time", arguments: "{}" } }] },
    { role: "tool", content: expect.stringContaining("2026-12-25") },
    { role: "assistant", content: "It is late." },
    { role: "user", content: "你好" },
  ]);
  const { body, ...request } = messages.at(-1).requests[0];
  expect(request).toMatchObject({ messages: body.messages, tools: body.tools, adjustments: [] });
  // Written again, it has not grown.
  const again = JSON.parse(writeArchive([{ chat, messages }]));
  expect([again.version, again.chats[0].messages]).toEqual([1, written]);
});

test("a chat export of version 2, which holds requests to the Responses API", () => {
  const file = readFileSync(new URL("fixtures/v2/chats.json", import.meta.url));
  const entries = readArchive(file);
  expect(entries[0].chat).toMatchObject({ effort: "low", fillContext: true });
  expect(entries[0].messages.at(-1).requests[1]).toMatchObject({
    body: { input: [{}, {}, { type: "reasoning", encrypted_content: "sealed" }, {}, {}] },
    messages: [{ role: "system" }, { content: "Time?" }, { tool_calls: [{ id: "call_0" }] }, { role: "tool" }],
    tools: [{ function: { name: "get_current_time" } }],
    adjustments: [{ kind: "unsupported", setting: "temperature" }],
  });
  expect(JSON.parse(writeArchive(entries)).version).toBe(2);
});

test("a database with a row in every table", async () => {
  const site = await startTestApp({ files: { "SOUL.md": stored("workspace/SOUL.md") } });
  const [dump, dataDir] = [stored("database.sql"), join(site.data, "old")];
  mkdirSync(dataDir);
  const sqlite = new Sqlite(join(dataDir, "soulscope.db"));
  sqlite.exec(dump);
  sqlite.close();
  const app = await createApp({ ...site.app.options, dataDir });
  onTestFinished(() => app.close());
  const findStudent = (token) => identifyStudent(app.db, token);
  const handler = createHandler(app, createAccess({ host: "127.0.0.1", token: TOKEN, findStudent }));
  const owner = { host: "127.0.0.1", authorization: `Bearer ${TOKEN}` };
  const student = { host: "127.0.0.1", cookie: /cookie is (\S+)/.exec(dump)[1] };
  const send = (path, init) => handler(new Request(`http://127.0.0.1/api/${path}`, init));
  const get = async (path, headers = owner) => (await send(path, { headers })).json();

  expect(await get("model/settings")).toMatchObject({
    temperature: 0.3,
    connections: [{ provider: "ollama", model: "kept-model", contextTokens: 4096, hasKey: true }],
  });
  expect(await get("personas/soul/versions")).toMatchObject([{ version: "37c1fb74506cdeb6", seenAt: 1798182311889 }]);
  expect((await get("personas/soul/memories")).memories).toMatchObject([{ text: "喜欢 green tea" }]);

  const [run] = await get("runs");
  expect(await get(`runs/${run.id}`)).toMatchObject({
    status: "done",
    progress: { done: 4, total: 4 },
    results: {
      variants: [
        { id: "none", rate: { value: 0.5 } },
        { id: "soul", rate: { value: 0.5 } },
      ],
    },
  });
  expect(await get(`runs/${run.id}/replies`)).toMatchObject(Array(4).fill({ text: "I am Bo." }));

  const [room] = await get("classes");
  expect(await get(`classes/${room.id}`)).toMatchObject({
    title: "Kept class",
    code: "K2JGUW",
    limits: { studentTokens: 50_000 },
    spent: 26,
    step: { lesson: "first", step: 1 },
    challenge: { suite: "kept", hidden: 1 },
    students: [{ nickname: "小波", spent: 26, best: { passed: 1, total: 2 }, bestSource: "Be Bo." }],
    predictions: { 2: 1 },
  });
  expect((await get("personas/soul", student)).source).toBe("A student's own.");

  const approval = { method: "POST", headers: owner, body: '{"approve": true}' };
  const events = await readEvents(send("approvals/590c6274-ac5d-4766-bb8b-e279022af4d9", approval));
  expect(events.find(({ type }) => type === "tool_result").content).toContain("Ship it");
  expect(events.at(-1).type).toBe("done");
});
