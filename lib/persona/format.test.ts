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
