import { expect, test } from "vitest";
import { describeCheck, describeDifference, describeRate } from "./labels";

test.each([
  ["not-icontains", "dear", "Must not contain “dear”", "不得包含“dear”"],
  ["not-word", ["a", "b"], "Must not use any of “a”, “b”", "不得用到“a”“b”中的任何一个"],
  ["ends-with", "喵", "Must end with “喵”", "必须以“喵”结尾"],
  ["word-count", { max: 120 }, "Must have at most 120 words", "必须有至多 120 个字词"],
  ["bullet-count", { min: 1, max: 1 }, "Must have 1 bullet", "必须有 1 个列表项"],
  ["language", "zh", "Must be in Chinese", "必须使用中文"],
  ["is-json", undefined, "Must be JSON", "必须是 JSON"],
])("%s reads as a sentence", (type, value, english, chinese) => {
  expect([describeCheck({ type, value }, "en"), describeCheck({ type, value }, "zh")]).toEqual([english, chinese]);
});

test("an interval is said in words", () => {
  expect(describeRate({ value: 0.57, low: 0.25, high: 0.84 }, "en")).toBe("57% (likely 25% to 84%)");
  expect(describeDifference({ value: 0.14, low: -0.41, high: 0.61 }, "zh")).toBe("+14（很可能在 −41 到 +61）");
});
