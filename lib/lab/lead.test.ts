import fc from "fast-check";
import { expect, test } from "vitest";
import { lab, lastOf, suite } from "@/lib/testing/lab";
import { excerptOf } from "./excerpt";
import { leadOf } from "./lead";
import { notesOnRun } from "./notes";
import { verdictOnSection } from "./section-verdict";

const files = { "SOUL.md": "---\nname: Bo\n---\n# Sign\nEnd with ZED.\n# Style\nBe **brief**.\n# Tone\nBe kind.\n" };
const report = async (site, id) => (await site.fetch(`/api/runs/${id}/export?format=html`)).text();

test("it counts the persona's failures, and shows the worst question first and no reply twice", async () => {
  const site = await lab(suite(4, "{type: not-word, value: dear}"), files);
  let asked = 0;
  site.provider.script((body) => (lastOf(body) === "q2" || (lastOf(body) === "q0" && !asked++) ? "<i> dear" : "Hi"));
  const run = await site.run({ variants: [{}] });
  expect(leadOf(run, "en")).toEqual({ tone: "fail", failed: 3, tally: "Bo failed 3 of 8 replies." });
  expect(leadOf(run, "zh").tally).toBe("Bo 的 8 条回复中有 3 条未通过。");
  expect(leadOf({ ...run, status: "cancelled" }, "en").tally).toBe("So far, Bo failed 3 of 8 replies.");
  expect(run.failures.map(({ question }) => question)).toEqual([2, 0]);
  expect(await report(site, run.id)).toMatch(
    /<\/h1><p class="lead"><span class="fail">✗ Bo failed 3 of 8 replies\.<\/span><\/p><article>.*?&#60;i&#62; <mark>dear<\/mark>.*likely/s,
  );
});

test("what could not be judged is neither a pass nor a failure", async () => {
  const site = await lab(suite(2), files);
  site.provider.script((body) => (lastOf(body) === "q0" ? { status: 400, body: {} } : "ZED"));
  expect(leadOf(await site.run(), "en")).toMatchObject({ tone: "pass", tally: "Bo passed all 2 judged replies." });
  site.provider.script({ status: 400, body: {} });
  expect(leadOf(await site.run(), "en")).toMatchObject({ tone: "none", tally: "No reply of Bo could be judged." });
});

test("Drift says in which round the persona first failed, though it was always sent", async () => {
  const site = await lab(suite(1), files);
  site.provider.script(({ messages }) => (messages.length > 2 ? "Lost." : "ZED"));
  const run = await site.run({ experiment: "drift", samples: 2, rounds: 3, keep: 1 });
  expect(leadOf(run, "en").tally).toBe("Bo failed 4 of 6 replies, starting in round 2.");
  expect(run.failures).toMatchObject([{ variant: 0, round: 2 }]);
});

test("an unsure verdict is counted and marked, unless a sure failure settles the reply", async () => {
  const site = await lab(suite(2), files);
  const { id, plan } = await site.run({ variants: [{}], samples: 1 });
  const guess = { type: "ask", value: "Kind?", pass: false, unsure: true } as const;
  const reply = { variant: 0, sample: 0, status: "fail", text: "Hm.", promptTokens: 1, replyTokens: 1 } as const;
  const { store } = site.app.runner;
  await store.saveTrial(id, { ...reply, question: 0, checks: [guess] });
  await store.saveTrial(id, { ...reply, question: 1, checks: [guess, { ...plan.suite.checks[0], pass: false }] });
  expect(notesOnRun(await site.call(`/${id}`), "en")).toEqual([expect.stringContaining("unsure of 1 reply,")]);
  expect(await report(site, id)).toContain("“Kind?” must be Yes · unsure");
});

test("a section with no effect is told from one that was not tested", async () => {
  const checks =
    "{type: contains, value: ZED, rule: End with ZED.}, {type: word-count, value: {max: 9}, rule: Be brief.}";
  const site = await lab(suite(8, checks), files);
  const verdicts = (run) =>
    ["End with ZED.", "Be **brief**.", "Be kind.", "New."].map((text, at) => {
      const verdict = verdictOnSection(run, { id: run.plan.sections[at]?.id ?? "new", text });
      return verdict.kind === "untested" ? verdict.why : verdict.kind;
    });
  const run = await site.run({ experiment: "sections", samples: 1 });
  expect(leadOf(run, "en").finding).toBe("Evidence of an effect: Sign.");
  expect(verdicts(run)).toEqual(["clear", "none", "unchecked", "absent"]);
  // A check that names no rule may be about any section.
  site.write("suites/s.yaml", suite(1));
  expect(verdicts(await site.run({ experiment: "sections", samples: 1 }))).toEqual([
    "unclear",
    "none",
    "none",
    "absent",
  ]);
  site.provider.script({ status: 400, body: {} });
  expect(verdicts(await site.run({ experiment: "sections", samples: 1 }))[0]).toBe("unjudged");
});

test("an excerpt is short, and keeps its first mark on the same word", () => {
  const filler = fc.string({ unit: fc.constantFrom("word ", "喵", "😀", "\n"), maxLength: 600, size: "max" });
  fc.assert(
    fc.property(filler, filler, (before, after) => {
      const marks = [{ from: before.length, to: before.length + 4 }];
      const { text, checks } = excerptOf({ text: `${before}DEAR${after}`, checks: [{ marks }] });
      expect(checks[0].marks.map(({ from, to }) => text.slice(from, to))).toEqual(["DEAR"]);
      expect([text.length <= 580, text.isWellFormed()]).toEqual([true, true]);
    }),
    { seed: 5 },
  );
});
