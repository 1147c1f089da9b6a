import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { normaliseText } from "@/lib/text/decode";
import type { LessonStep } from "./lesson-format";
import { parseLesson, readLesson } from "./lesson-parse";
import { requestsFor, stagesOf } from "./lesson-requests";

const HEADER = "---\nversion: 1\ntitle: Roles: a start\n---\n";
const read = (file: string) => normaliseText(readFileSync(file, "utf8"));
const shipped = (name: string) => parseLesson(read(`templates/lessons/${name}`), name).steps;

test.each(readdirSync("templates/lessons").filter((name) => name.endsWith(".zh.md")))(
  "%s is whole, and matches the English",
  (name) => {
    const [chinese, english] = [shipped(name), shipped(name.replace(".zh", ""))];
    const shape = ({ minutes, prediction, experiment }: LessonStep) =>
      JSON.stringify([minutes, prediction?.options.length, experiment], (key, value) => (key === "label" ? "" : value));
    expect(chinese.map(shape)).toEqual(english.map(shape));
    for (const { explanation, prediction, experiment, takeaway, notes, minutes } of [...chinese, ...english]) {
      expect([explanation, prediction, experiment, takeaway, notes, minutes].map(Boolean)).not.toContain(false);
    }
    expect(english[0]?.experiment?.stronger_model).toBeUndefined();
  },
);

test("a version in quotes is the same version", () => {
  const lesson = (version: string) => parseLesson(`---\nversion: ${version}\ntitle: T\n---\n## Step\n`, "a.md");
  expect(lesson('"1"')).toEqual(lesson("1"));
  expect(() => lesson('"2"')).toThrow("version");
});

test("the manual's example is a lesson", () => {
  const example = /````markdown\n([\s\S]+?)````/.exec(read("docs/lessons.md"))?.[1] ?? "";
  expect(parseLesson(example, "x.md").steps).toMatchObject([{ minutes: 3, experiment: { kind: "columns" } }]);
});

test("a heading inside a code block is text", () => {
  const { title, steps } = parseLesson(`${HEADER}## One\n\`\`\`md\n## Role\n\`\`\`\n`, "x.md");
  expect(title).toBe("Roles: a start");
  expect(steps).toMatchObject([{ explanation: "```md\n## Role\n```" }]);
});

test.each([
  ["## One", 'line 1: begin with "version: 1"'],
  ["---\ntitle: T\nversion: 2\n---\n## One", 'line 3: "version"'],
  [`${HEADER}\nHello`, "line 6: start a step"],
  [`${HEADER}## One\n### Note (3 min)\nSecret`, 'line 6: write "### Takeaway"'],
  [`${HEADER}## One\n\`\`\`prediction\nquestion: Q`, "line 6: close this block"],
  [`${HEADER}## One\n\`\`\`prediction\nquestion: Q\noption: [a, b]\n\`\`\``, 'line 8: "option" is not a setting'],
  [
    `${HEADER}## One\n\`\`\`experiment\nkind: workbench\nmessages:\n  - {user: a, assistant: b}\n\`\`\``,
    'line 9: "messages.0"',
  ],
])("a fault is named with its file and line (%#)", (source, message) => {
  expect(() => parseLesson(source, "lessons/x.md")).toThrow(`lessons/x.md, ${message}`);
});

test.each(readdirSync("templates/lessons"))("%s names no column by its side, since phones stack them", (name) => {
  expect(read(`templates/lessons/${name}`)).not.toMatch(
    /\b(left|right)(-hand)? (column|side|one|guard|persona)\b|\b(on|from) the (left|right)\b|[左右][栏边侧]/i,
  );
});

test.each([
  ["2-no-memory", "Priya"],
  ["3-trimming", "Alex"],
])("presenting %s sends its first list with the name and then without", (id, name) => {
  for (const file of [`${id}.md`, `${id}.zh.md`]) {
    const [, cut] = stagesOf(shipped(file)[0].experiment);
    const sent = stagesOf(cut).map((stage) => JSON.stringify(requestsFor(stage, new Date())));
    expect(sent.map((request) => request.includes(name))).toEqual([true, false]);
  }
});

test.each(["[3]", "[1, 2]"])("then_off: %s is refused at its line, for a list of two", (numbers) => {
  const block = `kind: workbench\nmessages: [{user: a}, {user: b}]\nthen_off: ${numbers}`;
  expect(() => parseLesson(`${HEADER}## One\n\`\`\`experiment\n${block}\n\`\`\``, "x.md")).toThrow(
    'line 9: "then_off"',
  );
});

test("every fault is found at its own line, and none that follows from another", () => {
  const lines = [
    ["---", "version: 1", "titel: T", "---", "## One", "### Note"],
    ["```prediction", "question: Q", "options: [a, b]"],
    ["## Two", "```experiment", "kind: columns", "question: Q", "max_tokens: 0", "columns:", "  - lable: A", "```"],
    ["## Three"],
  ];
  const { faults, starts } = readLesson(lines.flat().join("\n"));
  expect(faults.map(({ line }) => line)).toEqual([3, 6, 7, 14, 16]);
  expect(starts).toEqual([5, 10, 18]);
});

test("a file that is all faults names 50 of them", () => {
  expect(readLesson(`${HEADER}## One\n${"### x\n".repeat(5000)}`).faults).toHaveLength(50);
});
