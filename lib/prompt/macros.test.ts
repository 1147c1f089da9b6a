import fc from "fast-check";
import { expect, test } from "vitest";
import { expand } from "./macros";

const values = { char: "Mara", user: "Lin, {{char}}", time: "07:30" };
const run = (text: string, chat = "c", round = 1, place = "p") => expand(text, { values, chat, round }, place);
const over = (text: string, each: (text: string, at: number) => { text: string }) =>
  new Set(Array.from({ length: 300 }, (_, at) => each(text, at).text));
const inChats = (text: string) => over(text, (written, at) => run(written, `chat ${at}`));
const inRounds = (text: string) => over(text, (written, at) => run(written, "c", at));

test.each([
  ["{{Char}} <BOT> <char> {{ CHAR }}", "Mara Mara Mara Mara"],
  ["<USER>|{{user}}", "Lin, {{char}}|Lin, {{char}}"],
  ["a{{// note {{char}} }}b{{Comment: x}}c{{hidden_key:y}}{{//z}}{{original}}{{noop}}", "abc"],
  ["a{{newline}}b", "a\nb"],
  ["a\n\n{{// x}}{{TRIM}}\nb\n", "ab\n"],
  ["{{reverse:{{char}}😀}}", "😀araM"],
  ["{{random:{{user}}}}", "Lin, {{char}}"],
  ["{{pick:a\\,b}}", "a,b"],
  ["{{{char}}}", "{Mara}"],
  ["{{ open {{char}}", "{{ open Mara"],
  ["{{getvar::{{char}}}} {{constructor}} }} {{roll:x}} {{roll:0}} {{random}} {{char:x}}", undefined],
])("%j is filled", (text, filled) => {
  expect(run(text).text).toBe(filled ?? text.replace("{{char}}", "Mara"));
});

test("draws reach every option and no other", () => {
  expect(inChats("{{random: a, b,c}}")).toEqual(new Set("abc"));
  expect(inChats("{{Random::a,b::c}}")).toEqual(new Set(["a,b", "c"]));
  for (const die of ["{{roll:6}}", "{{roll:D6}}", "{{roll 1d6}}"]) expect(inChats(die)).toEqual(new Set("123456"));
  expect(inChats("{{roll:2d2+3}}")).toEqual(new Set("567"));
  expect(inChats("{{pick:a,b}}{{pick:a,b}}")).toEqual(new Set(["aa", "ab", "ba", "bb"]));
});

test("a pick holds for a chat, a random for a turn, and neither moves with the text around it", () => {
  expect(inRounds("{{pick:a,b,c}}").size).toBe(1);
  expect(inRounds("{{random:a,b,c}}").size).toBe(3);
  expect(run("Before. {{roll:999999}}").text).toBe(`Before. ${run("{{roll:999999}}").text}`);
  expect(["{{char}}", "{{time}}", "{{pick:a,b}}"].map((text) => run(text).varies)).toEqual([false, true, true]);
});

test("text without a known macro comes back as it was, however its braces fall", () => {
  const text = fc.string({ unit: fc.constantFrom("{{", "}}", "{", "}", "x", ":", "\n", "<", "猫") });
  fc.assert(
    fc.property(text, (written) => run(written).text === written),
    { seed: 15, numRuns: 300 },
  );
});

test("macros nest eight deep, and beyond that stay as typed", () => {
  const nested = (depth: number) => `${"{{pick:".repeat(depth)}a${"}}".repeat(depth)}`;
  expect(run(nested(8)).text).toBe("a");
  expect(run(nested(20_000)).text).toBe(nested(20_000 - 8));
});
