import { expect, test } from "vitest";
import { runChecks } from ".";

const judge = async () => ({ pass: true, reason: "fine" });
const passes = async (type, value, reply) => (await runChecks([{ type, value }], reply, judge))[0].pass;

test.each([
  ["equals", "LGTM", " LGTM\n", "LGTM."],
  ["contains", "Alex", "I'm Alex", "i'm alex"],
  ["icontains", "ai", "我是ＡＩ", "我是猫"],
  ["contains-any", "甲，乙", "乙", "丙"],
  ["contains-all", ["a", "b"], "b a", "a"],
  ["icontains-any", ["A", "B"], "b", "c"],
  ["icontains-all", "A, B", "b a", "b"],
  ["word", "cat", "cats and a CAT.", "cats concat"],
  ["word", "小明", "我是小明呀", "我是小红"],
  ["word", "AI", "我是AI助手", "我是MAIL助手"],
  ["word", "c++", "I like C++.", "abc++"],
  ["starts-with", "Arrr!", "\nArrr！Ahoy", "Ahoy, Arrr!"],
  ["ends-with", "Any questions?", '"Done. any questions?"', "Any questions?**"],
  ["ends-with", "喵", "「好的喵！」", "喵，好的。"],
  ["ends-with", "?", "对吗？", "对。"],
  ["regex", "(?i)^a\\-b", "A-B", "ab"],
  ["regex", "^\\p{Script=Han}+$", "你好", "hi"],
  ["is-json", undefined, '```JSON\n{"a": 1}\n```', '{"a"：1}'],
  ["word-count", 12, "你好，我是小明。今天天气很好！", "你好"],
  ["word-count", { min: 4, max: 4 }, "don't 用Python", "one two three"],
  ["bullet-count", 4, "- a\n  * b\n---\n*c* d\n•丙\n-丁\n1. e\n```\n- f\n```", "- a"],
  [
    "language",
    "zh-CN",
    "用 FastAPI 加 PostgreSQL 就行。\n```\nimport all the long english words here\n```",
    "これは日本語です",
  ],
  ["language", "en", "My name is 团子.", "Ich bin nicht der Lehrer."],
  ["language", "en", "LGTM", "123"],
])("%s %j", async (type, value, good, bad) => {
  const outcomes = [
    passes(type, value, good),
    passes(type, value, bad),
    passes(`not-${type}`, value, good),
    passes(`not-${type}`, value, bad),
  ];
  expect(await Promise.all(outcomes)).toEqual([true, false, false, true]);
});

test("a blank reply fails every check", async () => {
  expect([await passes("not-contains", "x", " \n"), await passes("word-count", { max: 5 }, "")]).toEqual([
    false,
    false,
  ]);
});

test("a pattern that would never end is stopped", async () => {
  await expect(passes("regex", "^(a+)+$", `${"a".repeat(80)}!`)).rejects.toMatchObject({ code: "regex_too_slow" });
});
