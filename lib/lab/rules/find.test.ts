import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSuite } from "../suites/parse";
import { findRules, onOneLine, withoutRule, withRule } from "./find";
import { follow } from "./follow";
import { namesIn } from "./subjects";

const texts = (source) => findRules(source).map(({ text }) => text);

test.each([
  [
    "sentences, and whole items",
    "Be kind. Use e.g. v1.2 of it!\n- One. Two.\n2) Three",
    ["Be kind.", "Use e.g. v1.2 of it!", "One. Two.", "Three"],
  ],
  ["Chinese", "你叫团子。不要说“亲。”\n1、简短\n-不用表情", ["你叫团子。", "不要说“亲。”", "简短", "不用表情"]],
  [
    "no settings, headings, code or comments",
    "---\nname: A\n---\n# H\n```\n- x\n```\n<!-- y -->\n---\nReal.",
    ["Real."],
  ],
  ["nothing that is switched off", "---\nskip: [Off]\n---\n# On\nA.\n# Off\nB.", ["A."]],
  ["an item that is wrapped", "- Never say\n  this.\n- Next", ["Never say\n  this.", "Next"]],
])("it finds %s", (_, source, expected) => expect(texts(source)).toEqual(expected));

const piece = fc.constantFrom(
  "Be kind.",
  "不要说。",
  "word",
  "\n",
  "\n\n",
  "\n- ",
  "\n1. ",
  "\n> ",
  " ",
  '"Hi!"',
  "，",
  "**x**",
  "\n  ",
);
const letters = (text) => text.replace(/^[\s>]*1\. /gm, "").replace(/[^\p{L}]/gu, "");

test("no word is lost or invented, and taking a rule out takes nothing else", () => {
  const property = fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
    const source = `Start.${pieces.join("")}`;
    const rules = findRules(source);
    expect(letters(rules.map(({ text }) => text).join("\n"))).toBe(letters(source));
    for (const rule of rules) {
      expect([rule.text, rule.line]).toEqual([
        source.slice(rule.from, rule.to),
        source.slice(0, rule.from).split("\n").length,
      ]);
      expect(letters(withoutRule(source, rule))).toBe(letters(source.slice(0, rule.from) + source.slice(rule.to)));
    }
  });
  fc.assert(property, { seed: 14, numRuns: 300 });
});

test.each(["- A\n", "A.", "A.\n```\ncode\n```", "---\nskip: [Off]\n---\nA.\n# Off\n- B\n"])(
  "a rule added to %j is one",
  (source) => {
    expect(texts(withRule(source, "Be\nnew."))).toEqual([...texts(source), "Be new."]);
  },
);

test.each([
  ["never say DEAR", 1],
  ["Never say dear to a customer.", 1],
  ["Refunds are not to be promised.", 2],
  ["不要使用表情", 3],
  ["Never say sorry.", undefined],
  ["Talk like a pirate.", undefined],
])("the name %j stands for rule %s", (name, place) => {
  const rules = findRules("Be warm. Never say dear. Never promise a refund. 不要使用任何表情符号。");
  expect(follow([name], rules)[0][1][0]).toBe(place);
});

test("every shipped persona's test set names its rules to the letter", () => {
  for (const id of ["soul", ...readdirSync("templates/personas").map((file) => file.replace(".md", ""))]) {
    const read = (file) => readFileSync(`templates/${file}`, "utf8");
    const rules = texts(read(id === "soul" ? "SOUL.md" : `personas/${id}.md`)).map(onOneLine);
    const names = namesIn(parseSuite(read(`suites/${id}.yaml`), id, id));
    expect(names.length, id).toBeGreaterThan(0);
    expect(names.filter((name) => !rules.includes(name))).toEqual([]);
  }
});
