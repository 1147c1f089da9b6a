import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePersona } from "./format";

test("front matter is read in any letter case, and is no part of the body", () => {
  const { settings, body, problems } = parsePersona("---\nName: Alex\nsummary: theirs\nstarters: [Hi]\n---\n\nBody\n");
  expect(settings).toMatchObject({ name: "Alex", starters: ["Hi"] });
  expect([body, problems]).toEqual(["Body\n", []]);
});

test.each(["---\nProse between rules.\n---\nMore", "---\n# Title\n---\nMore", "---\nname: never closed\n"])(
  "a rule at the top is body: %j",
  (source) => expect(parsePersona(source).body).toBe(source),
);

test("an unquoted colon and a full-width colon are read as they were meant", () => {
  expect(parsePersona("---\ndescription: Use when: coding\n---\nx").settings.description).toBe("Use when: coding");
  expect(parsePersona("---\nname：团子\n---\nx").settings.name).toBe("团子");
});

test("a wrong value is named with its line, and the rest is kept", () => {
  const { settings, problems } = parsePersona("---\nname: Alex\nstarters: 3\n---\nBody");
  expect(settings).toMatchObject({ name: "Alex", starters: [] });
  expect(problems).toMatchObject([{ line: 3 }]);
});

test.each([
  ["broken YAML", "name: [unclosed"],
  ["deep nesting", `name: ${"[".repeat(5000)}`],
  ["an alias of itself", "name: &a [*a]"],
  [
    "an alias bomb",
    `a: &a [x,x,x,x,x,x]\n${[..."bcdefgh"].map((k, i) => `${k}: &${k} [${`*${"abcdefg"[i]},`.repeat(9)}]`).join("\n")}`,
  ],
])("%s is reported and never sent", (_name, header) => {
  const { body, problems } = parsePersona(`---\n${header}\n---\nBody`);
  expect(body).toBe("Body");
  expect(problems).toHaveLength(1);
});

test("any text parses, and its body is the end of it", () => {
  const line = fc.oneof(fc.constantFrom("---", "name: x", "- y", "  a:", "", "\t", "&a", "*a"), fc.string());
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const source = ["---", ...lines].join("\n");
      expect(source.endsWith(parsePersona(source).body)).toBe(true);
    }),
    { seed: 13, numRuns: 300 },
  );
});

const withSafety = (entry: string) =>
  parsePersona(`---\nname: Bo\n${entry}\nsections: [safety]\nskip: [Secret]\n---\nHi`);

test.each([
  "Sure: fine",
  "*sighs*",
  "*sighs* Fine: no",
  '"Fine," she said',
  "{{user}}, come in",
  "[smiles] Hello",
  "Like so:",
  "`code` first",
])("an example that says %s is read as it was meant", (text) => {
  expect(
    withSafety(`examples:\n  - user: Hi\n    assistant: ${text}\n  - user: b\n    assistant: |\n      A: b: c`),
  ).toMatchObject({
    problems: [],
    settings: {
      sections: ["safety"],
      skip: ["Secret"],
      examples: [{ assistant: text }, { assistant: "A: b: c\n" }],
    },
  });
});

test.each([
  ["examples", 'examples:\n  - user: "never closed\n    assistant: b'],
  ["examples", "examples:\n  - user: a\n   assistant: b"],
  ["starters", "starters: [one, two"],
  ["greeting", "greeting: Hello\nand more"],
  ["name", "name: Twice"],
])("a fault under %s costs no other key: %j", (key, entry) => {
  const { settings, problems, unreadable } = withSafety(entry);
  expect(settings).toMatchObject({ name: "Bo", sections: ["safety"], skip: ["Secret"] });
  expect(Object.keys(unreadable)).toEqual([key]);
  expect(problems).toHaveLength(1);
  expect(problems[0].line).toBeGreaterThanOrEqual(3);
  expect(problems[0].line).toBeLessThan(3 + entry.split("\n").length);
});

test("no line under another key costs the safety rules, or lets a switched-off heading through", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab :：#\"'-*&!|>[]{}%@,?\t", "\n  ", "\n    ", "\n- ", ": ") });
  const property = fc.property(
    fc.constantFrom("greeting: ", "examples:\n  - user: a\n    assistant: "),
    text,
    (key, value) => {
      expect(withSafety(key + value).settings).toMatchObject({ sections: ["safety"], skip: ["Secret"] });
    },
  );
  fc.assert(property, { seed: 5, numRuns: 500 });
});

test.each([
  ["skip", "skip: [Secret"],
  ["skip", "skip: Secret"],
  ["skip", "skip: [A]\nskip: [Secret]"],
  ["skip", "name: Bo\n skip: [Secret]"],
  ["skip", "name: Bo\nskip [Secret]"],
  ["skip", "<<<<<<< editor\nskip: [A]\n=======\nskip: [Secret]\n>>>>>>> disk"],
  ["tools", "tools: {all: allow, exec: deni}"],
  ["tools", "tools: all, exec: deny"],
  ["tools", "tools: {all: allow, exec:deny}"],
])("%s is known to be unreadable in %j", (key, header) => {
  const { unreadable, settings } = parsePersona(`---\n${header}\n---\nHi`);
  expect(unreadable).toHaveProperty(key);
  expect(settings.tools).toEqual({});
});

test("a permission inside a list counts, and so does a key with no space after its colon", () => {
  const { settings } = parsePersona("---\nname:Bo\ntools: [all, exec: deny]\n---\nHi");
  expect(settings).toMatchObject({ name: "Bo", tools: { all: "default", exec: "deny" } });
});

test.each([
  ["greeting: We are #1", "We are"],
  ["greeting: Press # to go on", "Press"],
  ["greeting: #1 fan", ""],
  ["description: Rule #2", "Rule"],
  ["examples: [{user: Agent?, assistant: 007}]", "7"],
  ["starters:\n  - !Wow such", "such"],
  ["greeting: &co say hello", "say hello"],
])("YAML's change of %j is said", (entry, read) => {
  const line = 2 + entry.split("\n").length;
  expect(withSafety(entry).problems).toEqual([
    { line, text: [expect.stringContaining(`“${read}”`), expect.any(String)] },
  ]);
});

test.each([
  'greeting: "We are #1"',
  "greeting: C# is fine",
  "description: Terse # mine",
  "greeting: # none",
  "x: a #1",
])("%j gets no warning", (entry) => expect(withSafety(entry).problems).toEqual([]));

test("a wrong example is named by its place in the list", () => {
  expect(withSafety("examples: [{user: a, assistant: b}, {user: c}]").problems[0].text[0]).toContain(
    '"assistant" in item 2 of "examples"',
  );
});

test("a merge's markers are reported, but not those that a code fence shows", () => {
  const markers = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main";
  expect(parsePersona(`Hi\n${markers}`).problems).toMatchObject([{ line: 2 }]);
  expect(parsePersona(`Hi\n\`\`\`\n${markers}\n\`\`\``).problems).toEqual([]);
});
