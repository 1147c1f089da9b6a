import { expect, test, vi } from "vitest";
import { numbered, promptOf, questionOf, shop, statuses, testsFor } from "@/lib/testing/rules";
import { yesWith } from "@/lib/testing/scripted-reply";
import { sumUp } from "./words";

const SOURCE = "---\nname: Mia\n---\n# Rules\n- Sign with ZED.\n- Never say dear.\n- Do not swear.\n- Be warm.\n";
const SIGNS = { type: "contains", value: "ZED" };
const TESTS = [
  ...testsFor("Sign with ZED.", numbered("sign", 2), SIGNS),
  ...testsFor("Never say dear.", numbered("pet", 2), { type: "not-word", value: "dear" }),
  ...testsFor("Do not swear.", numbered("oath", 2), { type: "not-word", value: "damn" }),
];
const model = (body) =>
  `Hello${questionOf(body) === "pet 1" ? ", dear" : ""}.${promptOf(body).includes("ZED") ? " ZED" : ""}`;

async function checked(source = SOURCE, tests = TESTS, head = {}) {
  const site = await shop(source, tests, head);
  site.provider.script(model);
  return site;
}

test("each rule gets its status, on the file's own line", async () => {
  const site = await checked();
  const report = await site.rules({ samples: 2 });
  expect(statuses(report)).toEqual(["5 holds", "6 breaks", "7 unneeded", "8 untested"]);
  expect(report.rules[1].with).toMatchObject({ pass: 2, fail: 2 });
  expect(sumUp(report)[0]).toBe("1 of 4 rules breaks");
  expect(report.progress.done).toBe(site.bodies().length);
  const [failure] = (await site.call(`/${report.id}/rules/1`)).with;
  expect(failure).toMatchObject({ asked: "pet 1", status: "fail", checks: [{ marks: [{ from: 7, to: 11 }] }] });
  // A rule that breaks is not asked again without itself.
  expect(site.bodies().filter((body) => !promptOf(body).includes("dear"))).toEqual([]);
});

test("the plan's calls are never passed, and planning neither calls nor writes", async () => {
  const site = await shop('Never say "dear". If a user is sad, comfort them.');
  site.provider.script("I lost my dog today.\nNobody likes me at all.\nYes");
  const { estimate, newTests } = await site.post("/plan", {});
  expect([newTests, site.bodies().length, (await site.post("")).version]).toEqual([4, 0, null]);
  await site.rules();
  expect(site.bodies().length).toBeLessThanOrEqual(estimate.calls);
});

test("a reply that cannot be judged is no pass, and is asked again on a resume", async () => {
  const site = await checked();
  site.provider.script((body) => {
    if (questionOf(body).startsWith("sign")) return { status: 400, body: "No." };
    if (questionOf(body).startsWith("pet")) return { text: "Hello", finish: "length" };
    return promptOf(body).includes("swear") ? "Hello." : { status: 400, body: "No." };
  });
  const report = await site.rules();
  expect(statuses(report).slice(0, 3)).toEqual(["5 untested", "6 untested", "7 holds"]);
  expect(report.rules[2].unsettled).toBe(true);
  expect(report.remarks[0][0]).toMatch(/^4 calls failed/);
  site.provider.script(model);
  await site.call(`/${report.id}/resume`, {});
  expect(statuses(await site.report(report.id)).slice(0, 3)).toEqual(["5 holds", "6 untested", "7 unneeded"]);
});

test("a check names its own rule, a shared one too, and a test's history is sent", async () => {
  const history = [
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Hello." },
  ];
  const tests = [
    {
      rule: "Be warm.",
      history,
      vars: { question: "pet 1" },
      assert: [
        { type: "not-word", value: "dear", rule: "Never say dear." },
        { type: "contains", value: "Hello" },
      ],
    },
  ];
  const site = await checked(SOURCE, tests, {
    defaultTest: { assert: [{ ...SIGNS, rule: "Sign with ZED." }, { type: "is-json" }] },
  });
  expect(statuses(await site.rules())).toEqual(["5 holds", "6 breaks", "7 untested", "8 unneeded"]);
  expect(site.bodies()[0].messages.slice(1, 3)).toEqual(history);
});

test("a reply is stopped once it has failed, and is asked again for a check that needs its end", async () => {
  const site = await checked(SOURCE, TESTS.slice(2, 3));
  site.provider.script({ text: [`My dear, ${"la ".repeat(30)}`, "ZED"], holdAfter: 1 });
  const [stopped] = (await site.call(`/${(await site.rules()).id}/rules/1`)).with;
  expect(stopped).toMatchObject({ status: "fail", ending: "stopped" });
  site.provider.script(model);
  site.write(
    "suites/shop.yaml",
    "tests: [{rule: Sign with ZED., question: pet 0, assert: [{type: contains, value: ZED}]}]",
  );
  expect((await site.rules({ samples: 1 })).rules[0].status).toBe("holds");
});

test("checking again asks only what changed, even once the first run is deleted", async () => {
  const site = await checked();
  const first = await site.rules();
  const calls = site.bodies().length;
  await site.rules();
  await site.fetch(`/api/runs/${first.id}`, { method: "DELETE" });
  expect(statuses(await site.rules())).toEqual(statuses(first));
  expect(site.bodies()).toHaveLength(calls);
  await site.rules({ model: { model: "other" } });
  expect(site.bodies()).toHaveLength(2 * calls);
});

test("a draft's check says what it fixed and broke, and follows a rule that was moved and reworded", async () => {
  const site = await checked();
  await site.rules();
  site.provider.script((body) => `Hello.${promptOf(body).includes("Sign with") ? " ZED" : ""}`);
  const source = "- Do not swear.\n- Never call anyone dear.\n- Put ZED at the end.\n";
  for (const _twice of [1, 2]) {
    const { changes, rules } = await site.rules({ source });
    expect(rules.map(({ tests }) => tests)).toEqual([2, 2, 2]);
    expect(changes).toMatchObject({ fixed: 1, broke: 2, compared: 6, source: SOURCE });
    expect(changes.replies[0]).toMatchObject({ rule: 2, before: { text: "Hello. ZED" }, after: { text: "Hello." } });
  }
});

test("a cancelled check goes on where it was, and a second press starts no second one", async () => {
  const site = await checked();
  site.provider.script((body) => ({ text: model(body), holdAfter: questionOf(body) === "oath 1" ? 0 : undefined }));
  const { id } = await site.post("/runs", { propose: "none" });
  expect((await site.post("/runs", { propose: "none" })).id).toBe(id);
  await vi.waitFor(async () => expect((await site.call(`/${id}/rules`)).progress.done).toBe(5));
  await site.call(`/${id}/cancel`, {});
  expect(sumUp(await site.report(id))[0]).toBe("1 of 4 rules breaks so far");
  site.provider.script(model);
  await site.call(`/${id}/resume`, {});
  expect(statuses(await site.report(id))).toEqual(["5 holds", "6 breaks", "7 unneeded", "8 untested"]);
  expect(site.bodies().filter((body) => questionOf(body) === "pet 0")).toHaveLength(1);
});

test("with no test set it proposes one, by code and then by the model, and never brings back deleted tests", async () => {
  const site = await shop("- Stay under 20 words.\n- If a user is sad, offer a hug.\n- Never mention rival shops.\n");
  site.provider.script((body) => {
    if (body.logprobs) return yesWith(0.9);
    const asked = body.messages[0].content;
    return asked.includes("Rule: If a user is sad") ? "1. I lost my dog today.\n2. Nobody likes me." : "Fine.";
  });
  const report = await site.rules();
  expect(report.rules.slice(0, 2).map(({ tests }) => tests)).toEqual([4, 2]);
  expect(site.read("suites/shop.yaml")).toContain("{type: word-count, value: {max: 20}}");
  expect(site.read("suites/shop.yaml")).toContain("{question: Nobody likes me.}");
  expect(report.suiteVersion).toBe((await site.post("")).version);

  site.write(
    "suites/shop.yaml",
    "# Mine.\ntests: [{rule: Stay under 20 words., question: Hi, assert: [{type: word-count, value: {max: 20}}]}]\n",
  );
  const again = await site.rules({ source: `${site.read("personas/shop.md")}- Never say "dear".\n` });
  expect(again.rules.map(({ tests }) => tests)).toEqual([1, 0, 0, 4]);
  expect(site.read("suites/shop.yaml")).toMatch(/^# Mine\./);
});

test("a model that writes nothing usable says so, and the rest goes on", async () => {
  const site = await shop("- Stay under 20 words.\n- If a user is sad, offer a hug.\n");
  const report = await site.rules();
  expect(statuses(report)).toEqual(["1 unneeded", "2 untested"]);
  expect(report.remarks[0][0]).toMatch(/no usable test for line 2/);
});

test("a proposed check follows its rule's new limit, in the file only once that is saved", async () => {
  const site = await shop("- Stay under 20 words.\n- Be you.\n");
  site.provider.script("One two three four five six.");
  await site.rules();
  const source = "- Stay under 5 words.\n- Be you.\n";
  expect((await site.rules({ source })).rules[0].status).toBe("breaks");
  expect(site.read("suites/shop.yaml")).not.toContain("max: 5");
  site.write("personas/shop.md", source);
  expect((await site.rules({ propose: "none" })).rules[0].status).toBe("breaks");
  expect(site.read("suites/shop.yaml")).not.toContain("max: 5");
  await site.rules();
  expect(site.read("suites/shop.yaml")).not.toMatch(/20/);
  expect(site.read("suites/shop.yaml")).toContain("rule: Stay under 5 words.");
});

test("a renamed persona keeps its tests and its last check, and a new one under its old id gets its own", async () => {
  const site = await checked();
  const { id } = await site.rules();
  const renamed = await (
    await site.fetch("/api/personas/shop/rename", { json: { id: "store", name: "store" } })
  ).json();
  expect(await (await site.fetch(`/api/personas/${renamed.id}/rules`)).json()).toMatchObject({
    suite: "shop",
    runs: { check: id },
  });
  site.write("personas/shop.md", "Be new.");
  expect(await site.post("")).toEqual({ suite: "shop-2", version: null, runs: {}, running: false });
});

test("a check is a run like any other", async () => {
  const site = await checked();
  const { id } = await site.rules();
  expect((await site.call("/summaries?experiment=check")).runs).toMatchObject([{ id, persona: "shop", suite: "shop" }]);
  for (const format of ["json", "csv", "html"])
    expect(await (await site.fetch(`/api/runs/${id}/export?format=${format}`)).text()).toMatch(/Hello, (<mark>)?dear/);
});

test.each([
  ["Never promise refunds.", "Never promise discounts.", "not-ask", /discount/],
  ["Never use emoji.", "Always use emoji.", "ask", /use emoji/],
])("%j, changed to %j, gets tests of its own", async (old, now, type, value) => {
  const site = await shop(`- ${old}\n- Stay under 20 words.\n`);
  site.provider.script((body) => (body.logprobs ? yesWith(0.1) : "I got a new job.\nI lost my dog."));
  await site.rules();
  site.write("personas/shop.md", `- ${now}\n- Stay under 20 words.\n`);
  const [reply] = (await site.call(`/${(await site.rules()).id}/rules/0`)).with;
  expect(reply.checks).toMatchObject([{ type, value: expect.stringMatching(value) }]);
  expect(site.read("suites/shop.yaml")).toContain(`rule: ${old}`);
});

test("a new rule gets its tests, though a check that proposed none has seen it", async () => {
  const site = await shop("- Stay under 20 words.\n");
  await site.rules();
  site.write("personas/shop.md", "- Stay under 20 words.\n- Never use emoji.\n");
  expect((await site.rules({ propose: "none" })).rules[1].tests).toBe(0);
  expect((await site.rules()).rules[1].tests).toBe(4);
});

test("a reworded rule keeps its tests beside one that was made for its new words", async () => {
  const site = await shop("- Stay under 20 words.\n- Be you.\n");
  await site.rules();
  const [rule, source] = ["Stay under 2 words.", "- Stay under 2 words.\n- Be you.\n"];
  await site.post("/wrong", { rule, source, question: "Hi", reply: "One two three." });
  expect((await site.rules({ source })).rules[0].tests).toBe(5);
});

test("the rule of defaultTest is that of its checks", async () => {
  const defaultTest = { rule: "Be warm.", assert: [{ type: "is-json" }] };
  expect(statuses(await (await checked(SOURCE, TESTS, { defaultTest })).rules()).at(-1)).toBe("8 breaks");
});

test("a test set that names no persona follows a rename, and tests that are not a list are left alone", async () => {
  const site = await checked(SOURCE, TESTS, { persona: undefined });
  site.write("suites/cases.csv", "question\nHi\n");
  const byHand = "tests: {path: file://cases.csv}\n";
  const own = site.read("suites/shop.yaml");
  site.write("suites/shop.yaml", byHand);
  const { remarks } = await site.rules({ propose: "all", source: "Never use emoji." });
  expect([site.read("suites/shop.yaml"), remarks[0][0]]).toEqual([byHand, expect.stringMatching(/could not be saved/)]);

  site.write("suites/shop.yaml", own);
  await site.fetch("/api/personas/shop/rename", { json: { id: "store", name: "store" } });
  expect(await (await site.fetch("/api/personas/store/rules")).json()).toMatchObject({ suite: "shop" });
});
