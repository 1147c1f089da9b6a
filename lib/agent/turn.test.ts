import { writeFileSync } from "node:fs";
import { join } from "node:path";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { conversation, readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";

const persona = (tools: string, body = "PERSONA") => `---\ntools: ${tools}\n---\n${body}`;
const start = (tools: string, files = {}) => startTestApp({ files: { "SOUL.md": persona(tools), ...files } });
const chat = (site, json = {}) => readEvents(site.fetch("/api/chat", { json: { messages: conversation(1), ...json } }));
const calls = (...list) => ({ toolCalls: list.map(([name, args = {}]) => ({ name, arguments: args })) });
const ofType = (events, type) => events.filter((event) => event.type === type);
const plan = (text) => ["todo", { items: [{ text }] }];
const lastMessages = (site) => site.provider.requests.at(-1).body.messages;

test("Persona doubled: after a tool round trip the persona occurs once, and the totals count both calls", async () => {
  const site = await start("[get_current_time]");
  const usage = { prompt: 10, completion: 1 };
  site.provider.script({ ...calls(["get_current_time"]), usage }, { text: "Noon.", usage });
  const events = await chat(site, { timeZone: "Asia/Shanghai" });
  expect(lastMessages(site).map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool"]);
  expect(lastMessages(site)[3]).toMatchObject({
    tool_call_id: "call_0",
    content: expect.stringContaining("Asia/Shanghai"),
  });
  expect(JSON.stringify(lastMessages(site)).match(/PERSONA/g)).toHaveLength(1);
  expect(lastMessages(site)[0].content).toContain("Your tools: get_current_time.");
  expect(events.slice(-2)).toMatchObject([
    { type: "usage", prompt: 20 },
    { type: "done", reason: "stop" },
  ]);
});

test("a plain persona is offered no tools, and old calls in its history are left out", async () => {
  const site = await startTestApp({ files: { "SOUL.md": "PLAIN" } });
  const call = { id: "1", type: "function", function: { name: "todo", arguments: "{}" } };
  const [u1, a1, u2] = conversation(2);
  await chat(site, {
    messages: [
      u1,
      { role: "assistant", content: "", tool_calls: [call] },
      { role: "tool", tool_call_id: "1", content: "r" },
      a1,
      u2,
    ],
  });
  expect(site.provider.requests[0].body.tools).toBeUndefined();
  expect(lastMessages(site)).toEqual([{ role: "system", content: "PLAIN" }, u1, a1, u2]);
});

test("trimming keeps a call with its result, and a call that never ran gets one", async () => {
  const site = await start("[todo]", { "config.yaml": "persona: {max_history_messages: 5}" });
  const round = (id, ran) => [
    { role: "user", content: id },
    {
      role: "assistant",
      content: "",
      tool_calls: [{ id, type: "function", function: { name: "todo", arguments: "{}" } }],
    },
    ...(ran ? [{ role: "tool", tool_call_id: id, content: "r" }] : []),
  ];
  await chat(site, { messages: [...round("old", true), ...round("new", false), { role: "user", content: "q" }] });
  expect(lastMessages(site).slice(1)).toMatchObject([
    { content: "new" },
    { role: "assistant" },
    { role: "tool", tool_call_id: "new" },
    { content: "q" },
  ]);
});

test("bad JSON, bad arguments, a denied tool and an unknown one all return to the model", async () => {
  const site = await start("{all: default, spawn: deny}");
  site.provider.script(
    calls(["todo", "{oops"], ["todo", { items: 3 }], ["spawn", { task: "x" }], ["nothing"]),
    "Sorry.",
  );
  const events = await chat(site);
  expect(ofType(events, "tool_result").map(({ status }) => status)).toEqual(["error", "error", "denied", "denied"]);
  expect(lastMessages(site)[4].content).toContain("items");
  expect(site.provider.requests[0].body.tools.map((tool) => tool.function.name)).not.toContain("spawn");
  expect(events.at(-1)).toEqual({ type: "done", reason: "stop" });
});

test("a misspelt permission refuses the turn", async () => {
  const site = await start("{all: allow, spawn: denny}");
  const response = await site.fetch("/api/chat", { json: { messages: conversation(1) } });
  expect(await response.text()).toMatch(/persona_invalid.*line 2/);
  expect(site.provider.requests).toEqual([]);
});

test("the loop ends at max_iterations, and the prompt is rebuilt before each call", async () => {
  const site = await start("[todo]\nsections: project", { "config.yaml": "model: {max_iterations: 3}" });
  site.provider.script((_body, index) => {
    writeFileSync(join(site.workspace, "AGENTS.md"), `RULE ${index}`);
    return calls(plan("again"));
  });
  expect((await chat(site)).at(-1)).toEqual({ type: "done", reason: "max_iterations" });
  expect(site.provider.requests).toHaveLength(3);
  expect(lastMessages(site)[0].content).toContain("RULE 1");
});

test("a long result is cut with a marker", async () => {
  const site = await start("[spawn]");
  site.provider.script(calls(["spawn", { task: "t" }]), "x".repeat(50_000), "Done.");
  const [{ content }] = ofType(await chat(site), "tool_result");
  expect(content).toContain("30000 characters were cut");
  expect(content.length).toBeLessThan(20_200);
});

test("an approval covers one call, runs it at most once, and ignores arguments sent with it", async () => {
  const site = await start("{todo: ask}");
  site.provider.script(calls(plan("first"), plan("second")), "Done.");
  const paused = await chat(site, { approvals: true });
  expect(ofType(paused, "tool_result")).toEqual([]);
  expect(paused.at(-1)).toEqual({ type: "done", reason: "approval" });

  const answer = (events, json) => site.fetch(`/api/approvals/${ofType(events, "approval")[0].approval}`, { json });
  const replays = await Promise.all([1, 2, 3].map(() => answer(paused, { approve: true, arguments: "other" })));
  expect(replays.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  const resumed = await readEvents(replays.find(({ ok }) => ok));
  expect(ofType(resumed, "tool_result")).toMatchObject([{ id: "call_0", content: "[ ] first" }]);

  const refused = await readEvents(answer(resumed, { approve: false }));
  expect(ofType(refused, "tool_result")).toMatchObject([{ id: "call_1", status: "refused" }]);
  expect(lastMessages(site).map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool", "tool"]);
});

test("a tool that was denied while its approval waited does not run", async () => {
  const site = await start("{todo: ask}");
  site.provider.script(calls(plan("x")), "Done.");
  const [{ approval }] = ofType(await chat(site, { approvals: true }), "approval");
  writeFileSync(join(site.workspace, "SOUL.md"), persona("{todo: deny}"));
  const events = await readEvents(site.fetch(`/api/approvals/${approval}`, { json: { approve: true } }));
  expect(ofType(events, "tool_result")).toMatchObject([{ status: "denied" }]);
});

test("where nobody can be asked, ask means deny", async () => {
  const site = await start("{todo: ask}");
  site.provider.script(calls(plan("x")), "Could not.");
  const client = new OpenAI({ baseURL: `${site.url}/v1`, apiKey: "any" });
  const reply = await client.chat.completions.create({ model: "soul", messages: conversation(1) });
  expect(reply.choices[0].message.content).toBe("Could not.");
  expect(lastMessages(site).at(-1).content).toMatch(/^Denied/);
});

test("an API caller's own tools are passed on, and their calls come back", async () => {
  const site = await start("[todo]");
  site.provider.script(calls(["weather", { city: "Xi'an" }]), "Sunny.");
  const client = new OpenAI({ baseURL: `${site.url}/v1`, apiKey: "any" });
  const weather = {
    name: "weather",
    description: "",
    parameters: { type: "object" },
    function: (args) => `sun in ${args}`,
  };
  const runner = client.chat.completions.runTools({
    model: "soul",
    stream: true,
    messages: conversation(1),
    tools: [{ type: "function", function: weather }],
  });
  expect(await runner.finalContent()).toBe("Sunny.");
  expect(lastMessages(site).at(-1).content).toBe(`sun in {"city":"Xi'an"}`);
});

test("a sub-agent has a fresh history, cannot spawn, and cannot ask", async () => {
  const site = await start("{spawn: allow, todo: ask}");
  site.provider.script(
    calls(["spawn", { task: "TASK" }]),
    calls(["spawn", { task: "deeper" }], plan("x")),
    "Sub answer.",
    "Done.",
  );
  const events = await chat(site, { messages: conversation(3), approvals: true });
  const sub = site.provider.requests[1].body;
  expect(sub.messages.slice(1)).toEqual([{ role: "user", content: "TASK" }]);
  expect(sub.tools.map((tool) => tool.function.name)).toEqual(["todo"]);
  expect(events.flatMap(({ used }) => used?.status ?? [])).toEqual(["denied", "denied"]);
  expect(ofType(events, "tool_result")).toMatchObject([{ name: "spawn", content: "Sub answer." }]);
  expect(ofType(events, "spent")).toHaveLength(4);
});

test("Stop ends the sub-agents that the turn started", async () => {
  const site = await start("[spawn]");
  site.provider.script(calls(["spawn", { task: "a" }], ["spawn", { task: "b" }]), { text: "x", holdAfter: 0 });
  const stop = new AbortController();
  await site.fetch("/api/chat", { json: { messages: conversation(1) }, signal: stop.signal });
  await expect.poll(() => site.provider.requests.length).toBe(3);
  stop.abort();
  await expect.poll(() => site.provider.requests.map(({ disconnected }) => disconnected)).toEqual([false, true, true]);
});

test("a model that cannot call tools gets a clear message", async () => {
  const site = await start("[todo]");
  site.provider.script({ status: 400, body: { error: { message: "gemma does not support tools" } } });
  expect((await chat(site)).at(-1)).toMatchObject({ type: "error", code: "tools_unsupported" });
});

test("the limit on calls in one reply holds across an approval", async () => {
  const site = await start("{todo: allow, get_current_time: ask}");
  const plans = (count) => Array(count).fill(plan("step"));
  site.provider.script(calls(...plans(20), ["get_current_time"], ...plans(20)), "Done.");
  const [{ approval }] = ofType(await chat(site, { approvals: true }), "approval");
  const rest = await readEvents(site.fetch(`/api/approvals/${approval}`, { json: { approve: true } }));
  expect(ofType(rest, "tool_result").filter(({ status }) => status === "ok")).toHaveLength(12);
});

test("a long name is not multiplied by its macro", async () => {
  const site = await start("[]");
  await chat(site, { source: `---\nname: ${"n".repeat(5000)}\nmacros: true\n---\n${"{{char}}".repeat(100)}` });
  expect(lastMessages(site)[0].content.length).toBe(8000);
});

test("JSON nested too deep to send on is refused by its field", async () => {
  const site = await start("[]");
  const deep = "[".repeat(100_000) + "]".repeat(100_000);
  const body = `{"messages": [{"role": "user", "content": "q"}], "response_format": {"schema": ${deep}}}`;
  const { error } = await (await site.fetch("/api/chat", { method: "POST", body })).json();
  expect(error).toMatchObject({ code: "bad_request", details: { field: "response_format.schema" } });
});

test("examples that aliases multiply are refused", async () => {
  const site = await start("[]");
  const source = (pairs) =>
    `---\nx: &a ${"word ".repeat(200)}\nexamples: [${"{user: q, assistant: *a},".repeat(pairs)}]\n---\nx`;
  const preview = (pairs) => site.fetch("/api/preview", { json: { messages: conversation(1), source: source(pairs) } });
  expect([(await preview(2)).status, (await preview(50)).status]).toEqual([200, 413]);
});
