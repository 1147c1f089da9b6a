import { expect, test } from "vitest";
import { toRound } from "@/lib/chat/history";
import { pack } from "@/lib/chat/packing";
import { applyEvent, EMPTY_REPLY, type Reply } from "@/lib/chat/reply";
import { unpack } from "@/lib/chat/unpacking";
import type { Lesson } from "@/lib/classroom/lesson-format";
import { requestsFor } from "@/lib/classroom/lesson-requests";
import { joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import {
  type StandIn,
  strictDeepSeek,
  strictKimi,
  strictMistral,
  strictOpenAi,
  strictOpenRouter,
} from "@/lib/testing/strict-providers";
import { startTestApp } from "@/lib/testing/test-app";

const ANSWER = "It is 42.";
const FILES = {
  "personas/clock.md": "---\ntools: {get_current_time: allow}\n---\nTell the time.",
  "suites/s.yaml": "samples: 2\ntests:\n  - vars: {question: q}\n    assert: [{type: contains, value: '42'}]",
  "suites/j.yaml": "tests: [{vars: {question: q}, assert: [{type: llm-rubric, value: kind}]}]",
};
const FORCED = { tool_choice: { type: "function", function: { name: "get_current_time" } } };

async function start(model: string, standIn: StandIn) {
  const site = await startTestApp({ env: { OPENAI_MODEL: model, SOULSCOPE_TOKEN: TOKEN }, files: FILES });
  const refusals: unknown[] = [];
  site.provider.script((body) => {
    const reply = standIn(body);
    if (reply.status) refusals.push(reply.body);
    return reply;
  });
  const teacher = teacherAt(site.url);
  const bodies = () => site.provider.requests.map(({ body }) => body);
  async function run(json: object) {
    const { id } = await teacher.json("/api/runs", { json });
    await site.app.runner.ended(id);
    return teacher.json(`/api/runs/${id}`);
  }
  async function student() {
    return joinAs(site.url, (await teacher.json("/api/classes", { json: { title: "c" } })).code, "s");
  }
  return { ...site, refusals, teacher, bodies, run, student };
}

/** The reply as the browser builds it. */
async function replyOf(response: Promise<Response>): Promise<Reply> {
  return (await readEvents(response)).reduce((reply, event) => applyEvent(reply, event, 0), EMPTY_REPLY);
}

test.each([
  ["deepseek-flash", strictDeepSeek],
  ["gpt-6-luna", strictOpenAi],
  ["gpt-6-astra", strictOpenAi],
])("every lesson runs on %s, with nothing refused", async (model, standIn) => {
  const { teacher, refusals, run } = await start(model, standIn);
  const kinds = new Set<string>();
  for (const { id } of await teacher.json("/api/lessons")) {
    const lesson: Lesson = await teacher.json(`/api/lessons/${id}`);
    for (const [step, { experiment }] of lesson.steps.entries()) {
      if (!experiment) continue;
      kinds.add(experiment.kind);
      if (experiment.kind === "lab") {
        const { suite, max_tokens, temperature } = experiment;
        const { results } = await run({ suite, samples: 1, max_tokens, temperature, quick: true });
        for (const variant of results.variants) expect(variant).toMatchObject({ cut: 0, errors: 0, words: 3 });
        continue;
      }
      const columns = requestsFor(experiment, new Date());
      const events = await readEvents(
        experiment.kind === "guard"
          ? teacher(`/api/lessons/${id}/guard`, { json: { step, question: experiment.question } })
          : teacher("/api/compare", { json: { columns } }),
      );
      const answers = events.filter(({ type, code }) => type === "text" || code === "withheld");
      expect(answers.map(({ text = ANSWER }) => text)).toEqual(columns.map(() => ANSWER));
    }
  }
  expect(refusals).toEqual([]);
  expect(kinds.size).toBe(8);
});

test.each([
  ["deepseek-flash", strictDeepSeek, {}],
  ["deepseek-flash", strictDeepSeek, FORCED],
  ["deepseek-flash", strictDeepSeek, { ...FORCED, reasoning_effort: "high" }],
  ["gpt-6-luna", strictOpenAi, { temperature: 0.5, max_tokens: 2000 }],
  ["gpt-6-luna", strictOpenAi, { reasoning_effort: "low", temperature: 0.5 }],
  ["gpt-6.1-sol", strictOpenAi, FORCED],
  ["kimi-k2.6", strictKimi, { temperature: 0.5 }],
  ["kimi-k2.6", strictKimi, FORCED],
  ["kimi-k2.7-code", strictKimi, { reasoning_effort: "none" }],
  ["google/gemini-3.8-flash", strictOpenRouter, {}],
])("%s calls a tool in two turns running, case %#", async (model, standIn, settings) => {
  const { teacher, refusals, bodies } = await start(model, standIn);
  const ask = (history: object[]) => {
    const messages = [...history, { role: "user", content: "Time?" }];
    return replyOf(teacher("/api/chat", { json: { persona: "clock", messages, ...settings } }));
  };
  const first = await ask([]);
  const second = await ask(toRound("Time?", first));
  expect(refusals).toEqual([]);
  expect(second).toMatchObject({
    content: ANSWER,
    outcome: "done",
    steps: [{ calls: [{ result: { status: "ok" } }] }],
  });

  const requests = [...(first.requests ?? []), ...(second.requests ?? [])];
  expect(requests.map(({ body }) => body)).toEqual(bodies());
  expect(requests[1]?.messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool"]);
  expect(requests[1]?.tools).toMatchObject([{ function: { name: "get_current_time" } }]);
  const texts = new Map<string, string>();
  const packed = requests.map((request) => pack(request, texts));
  expect(JSON.stringify(packed)).not.toMatch(/Tell the time|Time\?|"parameters"/);
  expect(packed.map((request) => unpack(request, texts))).toEqual(requests);
});

test("sealed reasoning goes back to the Responses API before the call that it led to", async () => {
  const { teacher, bodies } = await start("gpt-6-astra", strictOpenAi);
  await replyOf(teacher("/api/chat", question("Time?", { persona: "clock" })));
  expect(bodies()[1]?.input.slice(2)).toMatchObject([
    { type: "reasoning", id: "rs_1", encrypted_content: "sealed" },
    { type: "function_call", call_id: "call_0" },
    { type: "function_call_output", call_id: "call_0" },
  ]);
});

test("a reply keeps the request that was taken, and a student is not told the server's words", async () => {
  const { teacher, student, bodies } = await start("magistral-medium", strictMistral);
  const pupil = await student();
  for (const _ of ["learning it", "knowing it"]) {
    const reply = await replyOf(pupil("/api/chat", question("Hi")));
    expect(reply).toMatchObject({ content: ANSWER, reasoning: "Let me think.", requests: [{ body: bodies().at(-1) }] });
    expect(reply.requests?.[0]?.adjustments).toContainEqual({ kind: "refused", setting: "stream_options" });
  }
  expect(bodies()).toHaveLength(3);
  expect((await teacher.json("/api/preview", question("Hi"))).adjustments).toMatchObject([
    { setting: "stream_options", said: "stream_options: Extra inputs are not permitted" },
  ]);
});

test("thinking is off for students, judges and connection tests, unless it is asked for", async () => {
  const { teacher, student, bodies, run, provider } = await start("deepseek-flash", strictDeepSeek);
  const thinking = () => bodies().at(-1)?.thinking?.type;
  const pupil = await student();
  await replyOf(pupil("/api/chat", question("Hi")));
  expect(thinking()).toBe("disabled");
  await replyOf(pupil("/api/chat", question("Hi", { reasoning_effort: "low" })));
  expect(thinking()).toBe("enabled");
  await replyOf(teacher("/api/chat", question("Hi")));
  expect(thinking()).toBeUndefined();

  const draft = { provider: "custom", baseUrl: provider.baseUrl, model: "deepseek-flash", contextTokens: null };
  expect((await teacher("/api/model/test", { json: draft })).status).toBe(200);
  expect(thinking()).toBe("disabled");

  await run({ suite: "j", samples: 1, variants: [{}], reasoning_effort: "high" });
  expect(bodies().slice(-2)).toMatchObject([{ reasoning_effort: "high" }, { thinking: { type: "disabled" } }]);
});

test("/v1 takes an effort, also one of OpenAI's further ones", async () => {
  const { teacher, bodies } = await start("gpt-6-luna", strictOpenAi);
  const ask = (reasoning_effort: unknown) =>
    teacher("/v1/chat/completions", question("Hi", { model: "soul", reasoning_effort }));
  for (const effort of ["none", "xhigh", null]) expect((await ask(effort)).status).toBe(200);
  expect(bodies().map((body) => body.reasoning_effort)).toEqual(["none", "high", undefined]);
  expect(await (await ask("lots")).json()).toMatchObject({ error: { param: "reasoning_effort" } });
});

test.each([
  ["gpt-6-luna", strictOpenAi, "temperature was left out: this model takes it only with thinking off."],
  ["deployment", strictOpenAi, "temperature was left out, because the server refused it."],
  ["deepseek-flash", strictDeepSeek, "temperature has no effect"],
])(
  "a Lab run on %s says that its temperature did not hold, until thinking is off",
  async (model, standIn, sentence) => {
    const { teacher, run } = await start(model, standIn);
    const { id, results } = await run({ suite: "s", temperature: 0.2 });
    const unapplied = [{ setting: "temperature", replies: 2 }];
    expect(results.variants).toMatchObject(Array(2).fill({ rate: { value: 1 }, unapplied }));
    const report = async (format: string) => (await teacher(`/api/runs/${id}/export?format=${format}`)).text();
    expect(await report("html")).toContain(`In 4 replies of ${model}: ${sentence}`);
    expect((await report("csv")).match(/"temperature"/g)).toHaveLength(4);
    expect(JSON.parse(await report("json")).variants[0]).toMatchObject({ unapplied });
    const cold = await run({ suite: "s", temperature: 0.2, reasoning_effort: "none" });
    expect(cold.results.variants).toMatchObject(Array(2).fill({ unapplied: [] }));
  },
);
