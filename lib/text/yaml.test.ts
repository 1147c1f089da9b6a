import { expect, test } from "vitest";
import { z } from "./schema";
import { MAX_YAML_PROBLEMS, parseYaml, readLeniently } from "./yaml";

const schema = z.strictObject({
  name: z.string().default(""),
  starters: z.array(z.string()).default([]),
  history: z.strictObject({ max_rounds: z.number().default(10), tags: z.array(z.string()).default([]) }).prefault({}),
});

function read(text: string) {
  const parsed = parseYaml(text);
  if ("problem" in parsed) throw new Error(`line ${parsed.problem.line}: ${parsed.problem.text[0]}`);
  return readLeniently(schema, parsed.value, parsed.lineOf);
}

test("two wrong items in one list cost that list alone", () => {
  const { value, problems } = read("name: Kit\nstarters: [1, 2]\nhistory:\n  max_rounds: 3\n  tags: [1, 2]\n");
  expect(value).toEqual({ name: "Kit", starters: [], history: { max_rounds: 3, tags: [] } });
  expect(problems.map(({ line }) => line)).toEqual([2, 2, 5, 5]);
});

test("of thousands of unknown keys the first are named, and the right one is kept", () => {
  const { value, problems } = read(`${Array.from({ length: 5000 }, (_, index) => `k${index}: 1\n`).join("")}name: Kit`);
  expect(value.name).toBe("Kit");
  expect(problems).toHaveLength(MAX_YAML_PROBLEMS);
});

test("a repeated key is refused with its line", () => {
  expect(() => read("name: a\nhistory:\n  max_rounds: 1\n  max_rounds: 2\n")).toThrow(/line 4: .*unique/);
});

test.each([
  ["a code fence", "```yaml\nname: Kit\nhistory:\n  max_rounds: 3\n```\n"],
  ["no-break spaces", "name:\u00a0Kit\nhistory:\n\u00a0\u00a0max_rounds:\u00a03\n"],
  ["one no-break space", "name: Kit\nhistory:\n  max_rounds:\u00a03\n"],
])("pasted text with %s is read", (_, text) => {
  expect(read(text)).toMatchObject({ value: { name: "Kit", history: { max_rounds: 3 } }, problems: [] });
});

test("a code fence does not shift line numbers", () => {
  expect(read("\n```yaml\nnmae: Kit\n```").problems).toMatchObject([{ line: 3 }]);
});
