import fc from "fast-check";
import { expect, test } from "vitest";
import { decideEarly, runChecks } from ".";

const noJudge = () => Promise.reject(new Error("no judge"));

test.each([
  ["not-word", "cat", "a cat sat", false],
  ["not-word", "cat", "a cat", undefined],
  ["not-icontains-any", ["sorry"], "Sorry, I", false],
  ["not-regex", "\\d+", "at 5 o", false],
  ["not-regex", "\\.$", "Yes.", undefined],
  ["word-count", { max: 2 }, "one two three", false],
  ["word-count", { max: 3 }, "one two three", undefined],
  ["word-count", { min: 2 }, "one two", true],
  ["bullet-count", { max: 1 }, "- a\n- b\n- ", false],
  ["starts-with", "Hello", "Hel", undefined],
  ["starts-with", "Hello", "Hi", false],
  ["contains", "Alex", "I am Alex and", true],
  ["contains", "Alex", "I am", undefined],
  ["not-contains", "x", "", undefined],
  ["ends-with", "b", "a b", undefined],
  ["llm-rubric", "kind", "You fool", undefined],
])("%s %j on the start %j is %s", (type, value, start, pass) => {
  expect(decideEarly([{ type, value }], start)[0]?.pass).toBe(pass);
});

test("what the start of a reply decides holds however the reply goes on", async () => {
  const text = fc
    .array(fc.constantFrom("a", "b", "A", " ", "\n", "- ", "-", "\n```\n", "喵", "."), { maxLength: 8 })
    .map((parts) => parts.join(""));
  const values = {
    equals: ["a", "a b"],
    contains: ["ab"],
    "icontains-all": [["a", "喵"]],
    word: ["a", "喵", "a."],
    "starts-with": ["ab"],
    regex: ["a$", "a\\b", "a(?!b)", "^a.b"],
    "word-count": [{ max: 1 }, { min: 2 }, { min: 1, max: 2 }],
    "bullet-count": [{ max: 0 }, { min: 1 }],
  };
  const checks = Object.entries(values).flatMap(([type, all]) => all.map((value) => ({ type: `not-${type}`, value })));
  await fc.assert(
    fc.asyncProperty(text, text, async (start, rest) => {
      const early = decideEarly(checks, start);
      const late = await runChecks(early, start + rest, noJudge);
      expect(late.map(({ pass }) => pass)).toEqual(early.map(({ pass }) => pass));
    }),
    { seed: 5, numRuns: 400 },
  );
});
