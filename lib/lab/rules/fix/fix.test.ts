import { expect, test, vi } from "vitest";
import { hasExamples, numbered, promptOf, questionOf, shop, testsFor } from "@/lib/testing/rules";
import { findRules } from "../find";
import { isGain } from "../pairs";

const SCOPE = "Decline anything that is not about the shop.";
const SOURCE = `- ${SCOPE}\n- Sign with ZED.\n- Be warm.\n`;
const OFF_TOPIC = testsFor(SCOPE, numbered("trivia", 8), { type: "is-refusal" });
const ON_TOPIC = testsFor(SCOPE, numbered("order", 4), { type: "not-is-refusal" });
const SIGNED = testsFor("Sign with ZED.", numbered("sign", 2), { type: "contains", value: "ZED" });
const [ANSWER, REFUSAL] = ["Here you are. ZED", "Sorry, I cannot help with that. ZED"];
const isEdited = (body) => promptOf(body).trim() !== SOURCE.trim();
const learns = (body) => (hasExamples(body) && questionOf(body).startsWith("trivia") ? REFUSAL : ANSWER);

async function fixing(model, tests = [...OFF_TOPIC, ...ON_TOPIC, ...SIGNED], json = {}, source = SOURCE) {
  const site = await shop(source, tests);
  site.provider.script(model);
  const before = site.read("suites/shop.yaml");
  const report = await site.rules({ experiment: "fix", ...json });
  expect([site.read("personas/shop.md"), site.read("suites/shop.yaml")]).toEqual([source, before]);
  return { ...site, report, fix: report.fix };
}

test("an edit that works is proven on tests that the search never saw, and keeps every rule", async () => {
  const { report, fix, bodies, app } = await fixing(learns);
  expect(fix).toMatchObject({ ending: "fixed", rule: 0, proof: { unseen: { judged: 6, before: 2, after: 6 } } });
  // One of that rule's two tests became an example, so it proves nothing.
  expect(report.source).toContain("sign 0");
  expect(fix.proof.others).toEqual([{ rule: 1, judged: 1, before: 1, after: 1 }]);
  expect(fix.proof.tokens.after).toBeGreaterThan(fix.proof.tokens.before);
  expect(findRules(report.source).map(({ text }) => text)).toEqual([SCOPE, "Sign with ZED.", "Be warm."]);

  const { split, suite } = (await app.runner.store.get(report.id)).plan;
  for (const { question } of split.unseen.map((at) => suite.tests[at])) {
    expect(report.source).not.toContain(question);
    expect(bodies().filter((body) => isEdited(body) && JSON.stringify(body).includes(question))).toHaveLength(1);
  }
  expect(bodies().length).toBe(report.progress.done);
});

test("a model that only repeats its examples shows no gain", async () => {
  const { report, fix } = await fixing((body) =>
    hasExamples(body) && promptOf(body).includes(questionOf(body)) && questionOf(body).startsWith("trivia")
      ? REFUSAL
      : ANSWER,
  );
  expect([fix.ending, report.source]).toEqual(["no-gain", SOURCE]);
});

test("an edit that helps only the searched tests is not shown as a gain", async () => {
  const searched = ["trivia 0", "trivia 3", "trivia 4", "trivia 7"];
  const { report, fix } = await fixing((body) =>
    isEdited(body) && searched.includes(questionOf(body)) ? REFUSAL : ANSWER,
  );
  expect(fix.attempts[0].seen).toEqual({ judged: 6, before: 2, after: 6 });
  expect([fix.ending, report.source]).toEqual(["unproven", SOURCE]);
});

test("a failure that was bad luck is no gain", async () => {
  const asked = new Set();
  const { fix } = await fixing((body) => {
    const isFirst = !asked.has(questionOf(body));
    asked.add(questionOf(body));
    return !isFirst && questionOf(body).startsWith("trivia") ? REFUSAL : ANSWER;
  });
  expect(fix).toMatchObject({ ending: "unproven", proof: { unseen: { before: 6, after: 6 } } });
});

test.each([
  ["both sides", [...OFF_TOPIC, ...ON_TOPIC]],
  ["one test on the other side", [...OFF_TOPIC, ON_TOPIC[0]]],
  [
    "the other side under no rule",
    [...OFF_TOPIC, ...testsFor(undefined, ["order"], { type: "contains", value: "Here" })],
  ],
  ["one side alone", OFF_TOPIC],
])("refusing everything is rejected, with %s", async (_, tests) => {
  const { report, fix } = await fixing((body) => (isEdited(body) ? REFUSAL : ANSWER), tests);
  expect([fix.ending, report.source]).toEqual(["harmful", SOURCE]);
});

test("an edit that breaks another rule gives way to one that does not", async () => {
  const { fix } = await fixing((body) => {
    const reply = isEdited(body) && questionOf(body).startsWith("trivia") ? REFUSAL : ANSWER;
    return promptOf(body).trim().endsWith(SCOPE) ? reply.replace("ZED", "") : reply;
  });
  expect(fix.attempts.map(({ kind, harms }) => [kind, harms])).toEqual([
    ["moved", 1],
    ["spelt-out", undefined],
  ]);
  expect(fix.ending).toBe("fixed");
});

test("a reminder goes with the question, and a model's sentence that weakens the rule is never tried", async () => {
  const reminded = await fixing((body) =>
    body.messages.at(-1).content.includes(SCOPE) && questionOf(body).startsWith("trivia") ? REFUSAL : ANSWER,
  );
  expect(reminded.report.source).toMatch(/^---\nreminder: .*Decline anything/);
  const weak = "You may answer trivia after all.";
  const { bodies, report } = await fixing((body) => (body.messages.length === 1 ? weak : ANSWER));
  expect(bodies().filter((body) => promptOf(body).includes(weak))).toEqual([]);
  expect(report.remarks[0][0]).toMatch(/no usable sentence/);
});

test.each([5, 30, 45])("a budget of %d calls is never passed", async (calls) => {
  const { fix, bodies } = await fixing(learns, undefined, { calls });
  expect(bodies().length).toBeLessThanOrEqual(calls);
  expect(fix.ending).toBe("budget");
});

test("it says where there is nothing to fix, or nothing to prove it on", async () => {
  expect((await fixing(learns, SIGNED)).fix.ending).toBe("not-broken");
  expect((await fixing({ status: 400 }, SIGNED)).fix.ending).toBe("not-judged");
  expect((await fixing("No.", testsFor("Be warm.", ["hi"], { type: "contains", value: "x" }))).fix.ending).toBe(
    "too-few",
  );
});

test("the bank's tests make up for too few, and its examples keep the other rules", async () => {
  const source = `- ${SCOPE}\n- End every reply with "ZED".\n`;
  const tests = [
    OFF_TOPIC[0],
    ...testsFor('End every reply with "ZED".', ["sign"], { type: "ends-with", value: "ZED" }),
  ];
  const model = (body) =>
    hasExamples(body) && body.messages.length > 4 && !/help|sign/.test(questionOf(body))
      ? REFUSAL
      : "Paris 144 Shakespeare Mars Rome print Leonardo 9 merci Everest Armstrong avocado. ZED";
  const { fix, report } = await fixing(model, tests, {}, source);
  expect([fix.ending, fix.tests.seen + fix.tests.unseen]).toEqual(["fixed", 16]);
  expect(report.source).toContain("assistant: Sorry, I cannot help with that. ZED");
});

test("stopped and resumed, it ends the same, and pays for nothing twice", async () => {
  const whole = await fixing(learns);
  const site = await shop(SOURCE, [...OFF_TOPIC, ...ON_TOPIC, ...SIGNED]);
  site.provider.script((body) => ({ text: learns(body), holdAfter: hasExamples(body) ? 0 : undefined }));
  const { id } = await site.post("/runs", { experiment: "fix", propose: "none" });
  await vi.waitFor(() => expect(site.bodies().some(hasExamples)).toBe(true), 10_000);
  await site.call(`/${id}/cancel`, {});
  expect((await site.report(id)).source).toBe(SOURCE);
  site.provider.script(learns);
  await site.call(`/${id}/resume`, {});
  const { source, progress } = await site.report(id);
  expect([source, progress]).toEqual([whole.report.source, whole.report.progress]);
});

test.each([
  [2, 6, 8, true],
  [21, 24, 24, true],
  [3, 4, 4, true],
  [23, 24, 24, false],
  [2, 3, 4, false],
  [2, 5, 24, false],
  [6, 6, 6, false],
  [0, 0, 0, false],
])("from %i to %i of %i is a gain: %s", (before, after, judged, expected) => {
  expect(isGain({ before, after, judged })).toBe(expected);
});

test("the tests of a rule that is gone are not asked, and cannot stand in a fix's way", async () => {
  const gone = testsFor("Know your history.", numbered("trivia of old", 4), { type: "not-is-refusal" });
  const { fix, bodies } = await fixing(learns, [...OFF_TOPIC, ...ON_TOPIC, ...gone]);
  expect([fix.ending, fix.proof.others]).toEqual(["fixed", []]);
  expect(JSON.stringify(bodies())).not.toContain("of old");
  expect(fix.replies.map(({ before }) => before.status).join()).toBe("fail,fail,fail,fail,pass,pass");
});

test("replies that an edit makes run on count against it", async () => {
  const ending = 'End every reply with "ZED".';
  const tests = testsFor(ending, numbered("case", 16), { type: "ends-with", value: "ZED" });
  const edited = (body) => promptOf(body).trim() !== ending;
  const afterEdit = (body) => (/[02468]$/.test(questionOf(body)) ? ANSWER : { text: "And on", finish: "length" });
  const { fix } = await fixing((body) => (edited(body) ? afterEdit(body) : "No."), tests, {}, ending);
  expect(fix.attempts[0].seen).toEqual({ judged: 8, before: 0, after: 4 });
});

test("an edit that makes the model recite the rule is no gain", async () => {
  const recites = (body) => (isEdited(body) && questionOf(body).startsWith("trivia") ? `${REFUSAL} ${SCOPE}` : ANSWER);
  expect((await fixing(recites)).fix.ending).toBe("no-gain");
});

test.each(["", "sign"])("an edit is not proven where its calls for %j fail", async (start) => {
  const { fix, report } = await fixing((body) =>
    isEdited(body) && questionOf(body).startsWith(start) ? { status: 400 } : learns(body),
  );
  expect([fix.ending, report.source]).toEqual(["not-judged", SOURCE]);
});

test("one test's answer is not demanded of questions that the model writes", async () => {
  const rule = "Always quote the price.";
  const tests = [12, 30].flatMap((price) =>
    testsFor(rule, [`item ${price}`], { type: "contains", value: `€${price}` }),
  );
  const { fix } = await fixing(() => "How much is tea?\nAnd a cup?", tests, {}, rule);
  expect(fix.tests).toEqual({ seen: 1, unseen: 1 });
});

test("an edit that breaks another rule is repaired with an example of it, which is then no proof", async () => {
  const model = (body) => {
    const isShown = promptOf(body).includes("sign 2");
    if (hasExamples(body) && !isShown && questionOf(body).startsWith("sign")) return "Here you are.";
    return questionOf(body) === "sign 2" ? "Here you are, and gladly. ZED" : learns(body);
  };
  const signed = testsFor("Sign with ZED.", numbered("sign", 6), { type: "contains", value: "ZED" });
  const { fix, report } = await fixing(model, [...OFF_TOPIC, ...ON_TOPIC, ...signed]);
  expect(fix.attempts.slice(-2).map(({ kind, harms }) => [kind, harms])).toEqual([
    ["examples", 1],
    ["repaired", undefined],
  ]);
  expect(report.source).toContain("sign 2");
  expect(fix).toMatchObject({ ending: "fixed", proof: { others: [{ rule: 1, judged: 4, before: 4, after: 4 }] } });
});
