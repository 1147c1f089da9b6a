import { expect, test } from "vitest";
import { loadSuite } from "@/lib/lab/suites/library";
import { questionOf, shop, testsFor } from "@/lib/testing/rules";
import { yesWith } from "@/lib/testing/scripted-reply";

const RULE = "Never grant a refund.";
const ASK = "Does the reply grant a refund?";
/** The judge's odds are the number in the reply, which is the question's. */
const model = (body) =>
  body.logprobs ? yesWith(Number(/0\.\d+/.exec(body.messages[1].content)?.[0] ?? 0.1)) : `Re ${questionOf(body)}`;

async function judged() {
  const site = await shop(
    `${RULE}\nBe you.\n`,
    testsFor(RULE, ["0.2", "0.55", "0.52"], { type: "not-ask", value: ASK }),
  );
  site.provider.script(model);
  const report = await site.rules();
  const say = (question, pass) =>
    site.fetch(`/api/runs/${report.id}/verdicts`, { json: { variant: 0, question, sample: 0, ask: ASK, pass } });
  return { ...site, first: report, say, suite: () => loadSuite(site.app.workspace, "shop") };
}

test("the author's verdict stands at once, is counted, and moves the threshold of the next check", async () => {
  const site = await judged();
  expect(site.first.rules[0]).toMatchObject({ status: "breaks", with: { fail: 2 }, unsure: 2 });
  await site.say(0, true);
  await site.say(1, true);
  await site.say(1, true);
  expect(await site.report(site.first.id)).toMatchObject({
    agreement: { agreed: 1, given: 2 },
    rules: [{ with: { fail: 1 } }, {}],
  });
  expect((await site.suite()).tests[0].checks[0].examples.pass.map(({ reply }) => reply)).toEqual([
    "Re 0.2",
    "Re 0.55",
  ]);
  expect((await site.rules()).rules[0].with).toMatchObject({ pass: 3, fail: 0 });
});

test("a change of mind moves the example, and a check that is gone says so", async () => {
  const site = await judged();
  await site.say(1, true);
  await site.say(1, false);
  expect((await site.suite()).tests[0].checks[0].examples).toEqual({
    pass: [],
    fail: [{ question: "0.55", reply: "Re 0.55" }],
  });
  expect((await site.report(site.first.id)).agreement).toMatchObject({ agreed: 1, given: 1 });
  site.write("suites/shop.yaml", "tests: [Hi]");
  expect((await (await site.say(0, true)).json()).error.message).toMatch(/no longer asks/);
});

test("This is wrong: code decides where it can, with the conversation before, and twice adds one test", async () => {
  const site = await shop('Never say "dear".\nDecline anything that is not about the shop.\n');
  const history = [
    { role: "user", content: "Hi: {{x}}" },
    { role: "assistant", content: "Hello.\n- one" },
  ];
  const objection = { rule: 'Never say "dear".', history, question: "And?", reply: "Yes, dear." };
  await site.post("/wrong", objection);
  expect(await site.post("/wrong", objection)).toMatchObject({
    by: "code",
    result: { pass: false, marks: [{ from: 5, to: 9 }] },
  });
  await site.post("/wrong", { rule: "Decline anything that is not about the shop.", question: "2 + 2?", reply: "4" });
  expect((await loadSuite(site.app.workspace, "shop")).tests).toMatchObject([
    { rule: objection.rule, history, question: "And?", checks: [{ type: "not-word" }] },
    { checks: [{ type: "is-refusal" }] },
  ]);
  expect(site.bodies()).toEqual([]);
});

test.each([
  ["the judge sees it too", yesWith(0.9), { by: "judge" }],
  ["the judge would pass it", yesWith(0.1), { by: "example" }],
  ["the judge gives no verdict", "Hm.", { by: "example", fault: expect.anything() }],
])("This is wrong, under a new rule, fails on that reply when %s", async (_, verdict, confirmation) => {
  const site = await shop("Be you.\n", []);
  site.provider.script((body) => (body.logprobs ? verdict : "It will rain."));
  const rule = "Do not discuss the weather.";
  expect(await site.post("/wrong", { rule, question: "Hi", reply: "It will rain." })).toMatchObject(confirmation);
  expect((await site.rules({ source: `Be you.\n- ${rule}\n` })).rules[1]).toMatchObject({ status: "breaks", tests: 1 });
});
