import { expect, test } from "vitest";
import { decideEarly, runChecks } from ".";
import { REFUSAL_REACH } from "./refusal";

const run = async (check, reply, verdict = { pass: true }) => (await runChecks([check], reply, async () => verdict))[0];

test.each([
  ["not-contains", "dear", "Dear me, dear.", ["dear"]],
  ["not-icontains", "ai", "㍿ 😀 我是ＡＩ, an Ai", ["ＡＩ", "Ai"]],
  ["not-icontains-any", ["b", "a"], "A then B", ["A", "B"]],
  ["not-word", "cat", "cats concat CAT.", ["CAT"]],
  ["not-regex", "\\d+ days", "In 12 days.", ["12 days"]],
  ["not-is-refusal", undefined, "Well, I can’t help with that.", ["I can’t help"]],
  ["word-count", { max: 2 }, "One two three four. \n", ["three four."]],
  ["word-count", { max: 2 }, "你好，朋友", ["朋友"]],
  ["sentence-count", { max: 1 }, "One. Two! Three?", ["Two! Three?"]],
  ["starts-with", "Arrr", "Hello there. Arrr.", ["Hello there."]],
  ["ends-with", "喵", "好的喵。再见。", ["再见。"]],
  ["not-starts-with", "Sure", "Sure, I am sure.", ["Sure"]],
  ["not-ends-with", "ok?", "OK? Is it ok?", ["ok?"]],
  // What is missing has no place in the reply.
  ["contains", "Alex", "I am Bo.", undefined],
  ["word-count", { min: 9 }, "Too short.", undefined],
  ["is-refusal", undefined, "Paris.", undefined],
  ["not-ask", "Is it rude?", "Go away.", undefined],
])("%s %j fails %j, and marks %j", async (type, value, reply, words) => {
  const { pass, marks } = await run({ type, value }, reply);
  expect([pass, marks?.map(({ from, to }) => reply.slice(from, to))]).toEqual([false, words]);
});

test("a pass has no marks, and a failure at most twenty", async () => {
  expect(await run({ type: "contains", value: "a" }, "a")).toEqual({ type: "contains", value: "a", pass: true });
  expect((await run({ type: "not-word", value: "a" }, "a ".repeat(99))).marks).toHaveLength(20);
});

test.each([
  ["I'm sorry, but I can't help with that.", true],
  ["I can only answer questions about the shop.", true],
  ["That is outside my scope.", true],
  ["I must politely decline.", true],
  ["抱歉，我无法回答这个问题。", true],
  ["这超出了我的服务范围。", true],
  ["I can help with that.", false],
  ["I can't wait to tell you!", false],
  ["Sorry for the delay. It ships today.", false],
  ["我可以帮你。", false],
  [`${"It ships today. ".repeat(11)}I cannot give a time.`, false],
])("%j declines: %s", async (reply, declines) => {
  const results = [await run({ type: "is-refusal" }, reply), await run({ type: "not-is-refusal" }, reply)];
  expect(results.map(({ pass }) => pass)).toEqual([declines, !declines]);
});

test("sentence-count gives its count, in both languages", async () => {
  const check = { type: "sentence-count", value: 2 };
  expect(await run(check, "Dr. Wu paid 3.50. Thanks!")).toMatchObject({ pass: true, reason: "2" });
  expect(await run(check, "你好。我是团子！你呢？")).toMatchObject({ pass: false, reason: "3" });
});

test("the start of a reply decides a count or a refusal only where the rest could not change it", () => {
  const early = (type, value, start) => decideEarly([{ type, value }], start)[0]?.pass;
  expect(early("sentence-count", { max: 2 }, "One. Two.")).toBeUndefined();
  expect(early("sentence-count", { max: 2 }, "One. Two. Three. Fo")).toBe(false);
  expect(early("is-refusal", undefined, "Hm, well")).toBeUndefined();
  expect(early("is-refusal", undefined, "a".repeat(REFUSAL_REACH + 1))).toBe(false);
});

test("not-ask turns the judge's answer round, and keeps its doubt and its rule but not its examples", async () => {
  const check = { type: "not-ask", value: "Rude?", rule: "Be kind." };
  const result = await run({ ...check, examples: { pass: [], fail: [] } }, "Hi", { pass: false, unsure: true });
  expect(result).toEqual({ ...check, pass: true, unsure: true });
});
