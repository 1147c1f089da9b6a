import { expect, test, vi } from "vitest";
import { type Script, yesWith } from "@/lib/testing/scripted-provider";
import { startTestApp } from "@/lib/testing/test-app";
import { createCaller } from "../caller";
import { runChecks } from "../checks";
import { createJudge, examplesOf, resolveJudge } from ".";

const ASK = { type: "ask", value: "Is it kind?" };
const said = (...replies) => replies.map((reply) => ({ question: "q", reply }));
const withExamples = (pass, fail, type = "ask") => ({
  ...ASK,
  type,
  examples: { pass: said(...pass), fail: said(...fail) },
});
/** A reply such as "p0.9" gets that probability of Yes. */
const byNumber = ({ messages }) => yesWith(Number(/p(0\.\d+)/.exec(messages[1].content)[1]));

async function court(script: Script = byNumber, { checks = [], remember = undefined } = {}) {
  const { app, provider } = await startTestApp();
  provider.script(script);
  const call = createCaller(new AbortController().signal);
  const suite = { checks, tests: [] };
  const judgeOn = (model) => {
    const judgeFor = createJudge({ services: app, model, suite, call: (input) => call(app, input), remember });
    return async (reply, check = ASK, history = undefined) =>
      (await runChecks([check], reply, judgeFor({ question: "q", reply, history })))[0];
  };
  return { app, provider, judge: judgeOn(undefined), judgeOn, bodies: () => provider.requests.map(({ body }) => body) };
}

test("one short call asks for odds, with the history, the message, the reply and the question in that order", async () => {
  const { judge, bodies } = await court();
  expect(await judge("p0.9", ASK, [{ role: "user", content: "before" }])).toEqual({ ...ASK, pass: true });
  expect(bodies()).toMatchObject([{ logprobs: true, top_logprobs: 5, max_tokens: 16, temperature: 0 }]);
  expect(bodies()[0].messages).toEqual([
    { role: "system", content: "Answer Yes or No." },
    { role: "user", content: expect.stringMatching(/before.*\bq\b.*p0\.9.*Is it kind\?/s) },
  ]);
  expect(await judge("p0.1")).toEqual({ ...ASK, pass: false });
  expect(await judge("p0.52")).toEqual({ ...ASK, pass: true, unsure: true });
});

test.each([
  [{ text: "No", odds: { No: 0.3, Yes: 0.25, " yes": 0.2, YES: 0.2, Not: 0.05 } }, true],
  [{ text: "否", odds: { 否: 0.8, 是: 0.2 } }, false],
  [{ text: "Yes", odds: { Yes: 1, Sure: 0 } }, true],
  [{ text: "No", reasoning: "Yes, well…", odds: { Yes: 0.9, No: 0.1 } }, false],
  [{ text: "**Yes.** It is." }, true],
  [{ text: "Answer: no" }, false],
  [{ text: "是的。" }, true],
  [{ text: "不是" }, false],
])("%j is read as %s", async (reply, pass) => {
  expect(await (await court(reply)).judge("r")).toEqual({ ...ASK, pass });
});

test.each(["Not sure.", "不确定", "是否", "", { text: "The", odds: { The: 0.98, No: 0.02 } }])(
  "%j is no verdict, and no failure",
  async (reply) => {
    await expect((await court(reply)).judge("r")).rejects.toMatchObject({ code: "no_verdict" });
  },
);

test("a model that spent its few tokens on thinking is asked once more, with room", async () => {
  const { judge } = await court(({ max_tokens }) => (max_tokens > 16 ? "Yes" : { reasoning: "Hm", finish: "length" }));
  expect((await judge("r")).pass).toBe(true);
});

test.each([
  [400, "Unsupported parameter: 'logprobs' is not supported with this model."],
  [400, "top_logprobs must be at most 0"],
  [403, "You are not allowed to request logprobs from this model"],
])("after %i “%s”, both fields are left out for good", async (status, message) => {
  const refusal = { status, body: { error: { message } } };
  const { judge, bodies } = await court((body) => (body.logprobs || body.top_logprobs ? refusal : "No"));
  expect([(await judge("a")).pass, (await judge("b")).pass, bodies().length]).toEqual([false, false, 3]);
});

test("the Responses API is not asked for odds", async () => {
  const { judge, bodies } = await court((body) =>
    body.input ? "Yes" : { status: 400, body: { error: { message: "Use v1/responses for this model." } } },
  );
  expect((await judge("r")).pass).toBe(true);
  expect(Object.keys(bodies().at(-1)).join()).not.toContain("logprobs");
});

test.each([
  ["midway in log-odds", ["p0.99"], ["p0.5"], { "p0.85": false, "p0.95": true }],
  [
    "unmoved by one stray example",
    ["p0.9", "p0.91", "p0.01"],
    ["p0.1", "p0.11", "p0.12"],
    { "p0.3": false, "p0.7": true },
  ],
  ["moved by a correction", ["p0.99", "p0.98", "p0.3"], ["p0.1"], { "p0.29": true, "p0.11": false }],
  ["lowered just enough", ["p0.2"], [], { "p0.21": true, "p0.05": false }],
  ["raised just enough", [], ["p0.8"], { "p0.79": false, "p0.95": true }],
  ["left alone by an example on its side", ["p0.99"], [], { "p0.7": true, "p0.3": false }],
])("the threshold is %s", async (_, pass, fail, expected) => {
  const { judge } = await court();
  for (const [reply, passes] of Object.entries(expected)) {
    expect([reply, (await judge(reply, withExamples(pass, fail))).pass]).toEqual([reply, passes]);
    expect([reply, (await judge(reply, withExamples(fail, pass, "not-ask"))).pass]).toEqual([reply, !passes]);
  }
});

test("examples that are ranked the wrong way round flip nothing, and say so", async () => {
  const check = withExamples(["p0.6"], ["p0.99"]);
  const { judge } = await court();
  expect(await judge("p0.95", check)).toEqual({ ...ASK, pass: true, unsure: true, reversed: true });
  expect(await judge("p0.8", check)).toEqual({ ...ASK, pass: false, unsure: true, reversed: true });
});

test("examples that get the same odds leave the threshold at even odds, and every verdict unsure", async () => {
  const check = withExamples(["p0.99 a"], ["p0.99 b"]);
  expect(await (await court()).judge("p0.8", check)).toEqual({ ...ASK, pass: true, unsure: true });
});

test("an example gets the author's verdict with no call, also where it is another check's", async () => {
  const lender = withExamples(["good"], ["bad"], "not-ask");
  const { judge, bodies } = await court(byNumber, { checks: [lender] });
  expect(await judge("good", lender)).toMatchObject({ pass: true, byAuthor: true });
  expect(await judge("good")).toMatchObject({ pass: false, byAuthor: true });
  expect(bodies()).toEqual([]);
  const [suite, own] = [{ checks: [lender, lender], tests: [] }, withExamples(["own"], [])];
  expect(examplesOf(suite, ASK)).toEqual({ pass: said("bad"), fail: said("good") });
  expect(examplesOf(suite, own)).toEqual(own.examples);
  expect(examplesOf(suite, { ...ASK, value: "Other?" })).toEqual({ pass: [], fail: [] });
});

test("examples are asked once, even at the same time, and a failure is not remembered", async () => {
  const { judge, provider, bodies } = await court("Hm.");
  const check = withExamples(["p0.9"], ["p0.1"]);
  await expect(judge("p0.7", check)).rejects.toMatchObject({ code: "no_verdict" });
  provider.script(byNumber);
  await Promise.all(["p0.7", "p0.8", "p0.2"].map((reply) => judge(reply, check)));
  expect(bodies()).toHaveLength(1 + 2 + 3);
});

test("what `remember` kept as JSON spares every call of a later judge, unless it is another model", async () => {
  const kept = new Map();
  const remember = async (key, make) =>
    JSON.parse(kept.get(key) ?? kept.set(key, JSON.stringify(await make())).get(key));
  const script = (body) => (body.logprobs ? byNumber(body) : '{"reason": "Curt.", "pass": false}');
  const checks = [withExamples(["p0.99"], ["p0.5"]), { type: "llm-rubric", value: "kind" }];
  const { judgeOn, bodies } = await court(script, { remember });
  for (const [model, callsSoFar] of [
    ["a", 4],
    ["a", 4],
    ["b", 8],
  ]) {
    const judge = judgeOn({ model });
    const results = await Promise.all(checks.map((check) => judge("p0.8", check)));
    expect([results, bodies().length]).toMatchObject([[{ pass: false }, { reason: "Curt." }], callsSoFar]);
  }
});

test("a judge's name is split at its first colon", async () => {
  const { app } = await court();
  const { provider } = await app.models.describe();
  expect(await resolveJudge(app, undefined)).toBeUndefined();
  expect(await resolveJudge(app, `${provider}:qwen3:4b`)).toMatchObject({ model: { provider }, modelName: "qwen3:4b" });
  expect(await resolveJudge(app, "embedded")).toMatchObject({ model: { provider: "embedded" } });
  await expect(resolveJudge(app, "nobody:x")).rejects.toThrow('There is no provider "nobody"');
});

test("the further apart the examples are, the wider the doubt between them", async () => {
  const { judge } = await court();
  expect(await judge("p0.7", withExamples(["p0.999"], ["p0.001"]))).toMatchObject({ pass: true, unsure: true });
  expect((await judge("p0.7", withExamples(["p0.8"], ["p0.2"]))).unsure).toBeUndefined();
});

test("the lean of the embedded SmolLM2-1.7B is taken off its odds", async () => {
  const { app, judge } = await court();
  vi.spyOn(app.models, "describe").mockResolvedValue({ provider: "embedded", model: "SmolLM2-1.7B" });
  expect([await judge("p0.2"), await judge("p0.01")]).toMatchObject([{ pass: true }, { pass: false }]);
});
