import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { normaliseText } from "@/lib/text/decode";
import type { LessonStep } from "./lesson-format";
import { parseLesson } from "./lesson-parse";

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
