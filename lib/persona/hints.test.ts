import { expect, test } from "vitest";
import { estimateTokens } from "@/lib/prompt/tokens";
import { startTestApp } from "@/lib/testing/test-app";
import { parsePersona } from "./format";
import { findHints } from "./hints";

const hints = (source: string, facts = {}) =>
  findHints(source, parsePersona(source), { tools: [], tokens: 0, contextTokens: null, ...facts }).map(
    ({ kind, line }) => `${kind} ${line}`,
  );

test.each([
  ["---\nsections: tone\n---\nHi {{user}}.\nIt is {{date}}.", "changing 5"],
  ["Hi.\nYou are {{char}}.", "macros 2"],
  ["---\nsections: tone\nmacros: false\n---\n今天是 {{date}}", "macros 5"],
  ["Today is March 3, 2026.", "changing 1"],
  ["**Current time:** 14:05", "changing 1"],
  ["你好。\n今天是2026年3月3日。", "changing 2"],
  ["- Always reply in the user's language.\n\n3. Reply in the user's own language!", "repeat 3"],
  ["- 回答要简洁，先给结论再给理由。\n- 请回答要简洁，先给结论，再给理由", "repeat 2"],
  ["Call read_file first.\nThen read_file again.", "tool 1"],
  ["Use the Bash tool.", "tool 1"],
  ["Look it up with the `lookup` tool.", "tool 1"],
  ["需要时调用memory工具。", "tool 1"],
])("%j gets a hint", (source, hint) => {
  expect(hints(source)).toEqual([hint]);
});

test.each([
  "You were born on 2001-03-03. Today is a good day. If today is Friday, relax.",
  "Keep a todo list, trust your memory, and pick the right tool. See read_file.py.",
  "You have no exec tool.\n不要调用 web_search。",
  "Use tables when the user asks for a long comparison.\nNever use tables when the user asks for a long comparison.",
  "```\nToday is 2026-01-01 {{user}} read_file\n```\n{{unknown}}",
  "---\nskip: [Old]\n---\nHi.\n# Old\nToday is 2026-01-01. Call read_file.",
])("%j gets none", (source) => {
  expect(hints(source)).toEqual([]);
});

test("a tool that the persona has is no cause", () => {
  expect(hints("Call read_file.", { tools: ["read_file"] })).toEqual([]);
});

test("a quarter of the context points at the longest part", () => {
  const source = "# A\nshort\n# B\nthe longer part";
  expect(hints(source, { tokens: 1024, contextTokens: 4096 })).toEqual(["size 3"]);
  expect(hints(source, { tokens: 1023, contextTokens: 4096 })).toEqual([]);
  expect(hints(source, { tokens: 9000 })).toEqual([]);
});

test("the shipped personas get none", async () => {
  const { app } = await startTestApp();
  expect(app.personas.ids()).toContain("pirate");
  for (const id of app.personas.ids()) {
    const { source } = app.personas.read(id);
    expect(hints(source, { tokens: estimateTokens(source), contextTokens: 4096 }), id).toEqual([]);
  }
});
