import { expect, test } from "vitest";
import { linesOf, upToLine, withoutLine } from "./influence-lines";
import { traceWords } from "./influence-search";

const ROLE = "# Bo\nYou sell bikes.\n\n---\n- Be brief.\n\n";
const MEMORIES = "## Memories\n- Lives in Ludlow";
const prompt = {
  messages: [
    { role: "system", content: ROLE + MEMORIES },
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Ahoy" },
    { role: "user", content: "Where?\n\nIt is noon." },
  ],
  sections: [
    { id: "persona:bo", message: 0, start: 0, end: ROLE.length },
    { id: "memories", message: 0, start: ROLE.length, end: ROLE.length + MEMORIES.length },
    { id: "examples:1", message: 1, start: 0, end: 2 },
    { id: "examples:2", message: 2, start: 0, end: 4 },
    { id: "time", message: 3, start: 6, end: 19 },
  ],
};
const lines = linesOf(prompt, []);
const contents = (messages) => messages.map(({ content }) => content);

test("lines come from every part of the prompt, and a heading counts only if the reply echoes it", () => {
  expect(lines.map(({ section, text }) => [section, text])).toEqual([
    ["persona:bo", "You sell bikes."],
    ["persona:bo", "- Be brief."],
    ["memories", "- Lives in Ludlow"],
    ["examples", "Hi\nAhoy"],
    ["time", "It is noon."],
  ]);
  expect(linesOf(prompt, [" bo"])[0].text).toBe("# Bo");
});

test("a prompt up to a line keeps the question, and up to the last is whole", () => {
  expect(contents(upToLine(prompt, lines[0]))).toEqual(["# Bo\nYou sell bikes.", "Where?"]);
  expect(contents(upToLine(prompt, lines[3]))).toEqual([ROLE + MEMORIES, "Hi", "Ahoy", "Where?"]);
  expect(upToLine(prompt, lines[4])).toEqual(prompt.messages);
});

test("a prompt without a line differs in nothing else", () => {
  const all = contents(prompt.messages);
  expect(contents(withoutLine(prompt, lines[0]))).toEqual(all.with(0, all[0].replace("You sell bikes.\n", "")));
  expect(contents(withoutLine(prompt, lines[3]))).toEqual([all[0], all[3]]);
});

/** Each word is given as what each line adds to it. */
async function trace(steps, sections) {
  const upTo = (word, count) => steps[word].slice(0, count).reduce((sum, step) => sum + step, -20);
  const words = steps.map((_, at) => ({ text: "word", with: upTo(at, sections.length), without: -20 }));
  const passes = [];
  const found = [];
  const score = async (count, wanted) => {
    passes.push(count);
    return wanted.map((word) => upTo(word, count));
  };
  for await (const traces of traceWords(words, sections, score))
    found.push(...traces.map((each) => [each.word, each.line]));
  return { passes, found };
}

test("one line of 200 is found in a few passes, by section and then within it", async () => {
  const sections = Array.from({ length: 200 }, (_, at) => `s${Math.floor(at / 10)}`);
  const { passes, found } = await trace([sections.map((_, at) => (at === 137 ? 6 : 0))], sections);
  expect(found).toEqual([[0, 137]]);
  expect(passes.length).toBeLessThanOrEqual(9);
  expect(passes.slice(0, 4).every((count) => count % 10 === 0)).toBe(true);
});

test("the strongest word comes first, one line beats two lesser ones, and a diffuse gain names no line", async () => {
  const steps = [
    [1, 1, 0, 1.5],
    [9, 0, 0, 0],
    [0.2, 0.2, 0.2, 0.2],
    [0, 0.1, 0, 0],
  ];
  const { found } = await trace(steps, ["a", "a", "a", "a"]);
  expect(found.filter(([, line]) => line !== null)).toEqual([
    [1, 0],
    [0, 3],
  ]);
  expect(found.filter(([, line]) => line === null)).toEqual([[2, null]]);
});

test("the passes are bounded, and every raised word is still answered", async () => {
  const sections = Array(100).fill("a");
  const { passes, found } = await trace(
    sections.map((_, word) => sections.map((_, at) => (at === word ? 3 : 0))),
    sections,
  );
  expect(passes).toHaveLength(24);
  expect(found).toHaveLength(100);
  expect(found.every(([word, line]) => line === null || line === word)).toBe(true);
});
