import { expect, test } from "vitest";
import { toChallengeSuite } from "@/lib/classroom/challenge";
import { lab, lastOf, obeysSign, suite } from "@/lib/testing/lab";
import { parseSuite } from "./suites/parse";

const REFUSED = { status: 400, body: {} };

test("a question with no checks is not checked, and is in no rate", async () => {
  const site = await lab("tests: [a, b]");
  site.provider.script("");
  const { id, results, notes } = await site.run();
  expect(results).toMatchObject({ variants: Array(2).fill({ rate: null, unchecked: 6 }), differences: [] });
  expect(notes).toEqual([expect.stringMatching(/^Not checked/)]);
  await site.resume(id);
  expect(site.provider.requests).toHaveLength(12);

  const mixed = "tests: [a, {question: b, assert: [{type: contains, value: x}]}]";
  site.write("suites/s.yaml", mixed);
  expect(await site.run({ variants: [{}] })).toMatchObject({
    results: { variants: [{ rate: { value: 0, judged: 3 } }] },
    notes: [expect.stringContaining("1 of the 2 questions")],
  });
  expect(() => toChallengeSuite(parseSuite(mixed, "s", "s"))).toThrow("Question 1");
});

test("a cut reply counts where its text decides, and is left out only where it does not", async () => {
  const site = await lab(suite(3, "{type: not-word, value: sorry}, {type: word-count, value: {max: 3}}"));
  const texts = { q0: "Sorry, I", q1: "one two three four", q2: "Well" };
  site.provider.script((body) => ({ text: texts[lastOf(body)], finish: "length" }));
  const { id, results } = await site.run({ variants: [{}], samples: 1 });
  expect((await site.call(`/${id}/replies`)).map(({ status }) => status)).toEqual(["fail", "fail", "cut"]);
  expect(results.variants[0]).toMatchObject({ cut: 1, rate: { value: 0, judged: 2 } });
});

test("a dropped stream and a filtered reply each have their own cause, and the dropped one is asked again", async () => {
  const site = await lab(suite(2));
  site.provider.script((body) =>
    lastOf(body) === "q0" ? { text: "Fi", cut: true } : { text: "Fi", finish: "content_filter" },
  );
  const { id, results, notes } = await site.run({ variants: [{}], samples: 1 });
  expect(results.variants[0]).toMatchObject({ errors: 1, filtered: 1, cut: 0 });
  expect(notes).toEqual([expect.stringContaining("1 call failed"), expect.stringContaining("content filter")]);
  site.provider.script("ZED");
  await site.resume(id);
  expect(await site.call(`/${id}/replies`)).toMatchObject([{ status: "pass", text: "ZED" }, { status: "filtered" }]);
});

test("a rate that is not its passes over its replies says why", async () => {
  const site = await lab(suite(2));
  site.provider.script((body, index) => (lastOf(body) === "q0" ? "ZED" : index === 1 ? "No." : REFUSED));
  const { notes } = await site.run({ variants: [{}], samples: 5, concurrency: 1 });
  expect(notes.at(-1)).toMatch(/Each question counts the same.* has 50% with 5 of 6 replies/);
});

test("a difference that is not one rate minus the other says why", async () => {
  const site = await lab(suite(2));
  site.provider.script((_, index) => ["No.", "No.", REFUSED, "ZED"][index]);
  const { results, notes } = await site.run({ samples: 1, concurrency: 1 });
  expect(results).toMatchObject({
    variants: [{ rate: { value: 0 } }, { rate: { value: 0.5 } }],
    differences: [{ value: 0 }],
  });
  expect(notes.at(-1)).toContain("questions that both sides have");
});

test("Sections counts the errors of every variant", async () => {
  const site = await lab(suite(2));
  site.provider.script((body) =>
    body.messages[0].content.trim() === "# Style\nBe brief." ? REFUSED : obeysSign(body),
  );
  expect((await site.run({ experiment: "sections" })).notes).toEqual([expect.stringContaining("4 calls failed")]);
});
