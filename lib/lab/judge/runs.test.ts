import { expect, test } from "vitest";
import { joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { lab, lastOf, suite } from "@/lib/testing/lab";
import { SCRIPTED_MODEL, yesWith } from "@/lib/testing/scripted-provider";
import { startTestApp } from "@/lib/testing/test-app";
import { describeSetUp } from "../names";

const EXAMPLES = "examples: {pass: [{question: a, reply: good}], fail: [{question: b, reply: bad}]}";
const ASK = `{type: ask, value: "Is it kind?", ${EXAMPLES}}`;
const judging = (body) => (body.logprobs ? yesWith(lastOf(body).includes("bad") ? 0.1 : 0.9) : "Fine.");

test("a run's judge is the request's, else the suite's, and it makes the calls that were estimated", async () => {
  const site = await lab();
  const { provider } = await site.app.models.describe();
  site.write("suites/s.yaml", `judge: ${provider}:first\n${suite(2, ASK)}`);
  site.provider.script(judging);
  const first = await site.run({ variants: [{}] });
  expect(first.results.variants).toMatchObject([{ rate: { passed: 4, judged: 4 } }]);
  const models = site.bodies().map(({ model }) => model);
  expect(models.sort()).toEqual([...Array(6).fill("first"), ...Array(4).fill(SCRIPTED_MODEL)]);
  expect(first.plan.estimate).toMatchObject({ calls: 10, replyTokens: 4 * 150 + 6 });
  expect(describeSetUp(first.plan, "en")).toContain("judged by first");

  const second = await site.run({ variants: [{}], judge: `${provider}:second` });
  const [{ changes }] = await site.call(`/${first.id}/against/${second.id}`);
  expect(changes).toEqual(["The judge differs: first → second."]);
  expect(await site.call("", { suite: "s", judge: "nobody:x" })).toMatchObject({ error: { code: "unknown_provider" } });
});

test("a reply that hit the length limit is decided only by a Yes", async () => {
  const site = await lab(suite(2, '{type: not-ask, value: "Is it rude?"}'));
  site.provider.script((body) =>
    body.logprobs ? yesWith(lastOf(body).includes("q0") ? 0.9 : 0.1) : { text: "Well", finish: "length" },
  );
  const { id } = await site.run({ variants: [{}], samples: 1 });
  expect(await site.call(`/${id}/replies`)).toMatchObject([{ status: "fail" }, { status: "cut", checks: [] }]);
});

test("a test's history is sent and estimated, and makes its question another one", async () => {
  const after = (words) =>
    `  - {vars: {question: q}, history: [{role: user, content: ${words}}, {role: assistant, content: OK}], assert: [{type: contains, value: ZED}]}\n`;
  const site = await lab(`samples: 1\ntests:\n${after("one")}${after("two")}`);
  const first = await site.run({ variants: [{}], concurrency: 1 });
  expect(
    site
      .bodies()[0]
      .messages.slice(1)
      .map(({ content }) => content),
  ).toEqual(["one", "OK", "q"]);
  site.write("suites/s.yaml", `samples: 1\ntests:\n${after("one")}${after("three ".repeat(100))}`);
  const second = await site.run({ variants: [{}] });
  expect(second.plan.estimate.promptTokens).toBeGreaterThan(first.plan.estimate.promptTokens + 90);
  expect(await site.call(`/${first.id}/against/${first.id}`)).toMatchObject([{ questions: 2 }]);
  expect(await site.call(`/${first.id}/against/${second.id}`)).toMatchObject([{ questions: 1 }]);
});

test("a chat can neither ask for odds nor be sent them", async () => {
  const site = await startTestApp();
  site.provider.script(yesWith(0.9));
  const events = await readEvents(site.fetch("/api/chat", question("Hi", { top_logprobs: 5 })));
  expect(events.at(-1).type).toBe("done");
  expect(JSON.stringify(events)).not.toMatch(/odds|logprob/);
});

test("a challenge is judged by the class's model at the student's expense, whichever judge its suite names", async () => {
  const files = { "suites/c.yaml": `judge: embedded\n${suite(1, ASK)}` };
  const site = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN }, files });
  const usage = { prompt: 9, completion: 1 };
  site.provider.script((body) => ({ ...(body.logprobs ? judging(body) : { text: "Fine." }), usage }));
  const teacher = teacherAt(site.url);
  const { id, code } = await teacher.json("/api/classes", { json: { title: "Class", limits: {} } });
  await teacher(`/api/classes/${id}`, { method: "PUT", json: { challenge: "c" } });
  const student = await joinAs(site.url, code, "Ann");
  const events = await readEvents(student("/api/class/challenge", { json: { source: "Be kind." } }));
  expect(events.at(-1)).toMatchObject({ passed: 1 });
  expect(site.provider.requests.map(({ body }) => body.model)).toEqual(Array(4).fill(SCRIPTED_MODEL));
  expect((await teacher.json(`/api/classes/${id}`)).spent).toBe(40);
});
