import { expect, test } from "vitest";
import type { Cell } from "@/lib/chat/comparison";
import { applyEvent, EMPTY_REPLY } from "@/lib/chat/reply";
import { readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";
import { experimentSchema } from "../lesson-format";
import { parseLesson } from "../lesson-parse";
import { requestsFor } from "../lesson-requests";
import { stepFromRow } from "./from-comparison";
import { STEP_KINDS, sampleStep } from "./samples";
import { lessonText } from "./text";

const parse = (steps: string) => parseLesson(lessonText("T", "S", steps), "x.md").steps;

test.each(["en", "zh"] as const)("the menu has a working step of every kind, in %s", (language) => {
  const steps = parse(STEP_KINDS.map((kind) => sampleStep(kind, language)).join("\n"));
  const kinds = experimentSchema.options.map(({ shape }) => shape.kind.value);
  expect(steps.flatMap(({ experiment }) => experiment?.kind ?? []).sort()).toEqual(kinds.sort());
  expect(new Set(steps.map(({ title }) => title)).size).toBe(STEP_KINDS.length);
  for (const { title, takeaway, notes, minutes } of steps) {
    expect([takeaway, notes, minutes].map(Boolean)).not.toContain(false);
    expect(/\p{sc=Han}/u.test(title)).toBe(language === "zh");
  }
});

const QUESTION = "## Why: not?\n```\ncode\n```";
const HISTORY = [
  { role: "user", content: "42" },
  { role: "assistant", content: "true" },
  { role: "user", content: QUESTION },
];

async function compare(...columns: object[]) {
  const { fetch } = await startTestApp({ files: { "AGENTS.md": "The door code is 4711." } });
  const cells: Cell[] = [];
  for (const column of columns) {
    const events = await readEvents(await fetch("/api/chat", { json: { messages: HISTORY, ...column } }));
    cells.push(events.reduce<Cell>(applyEvent, { ...EMPTY_REPLY, column: { id: "c", personaId: null } }));
  }
  return { id: "r", question: QUESTION, cells };
}

test("a comparison's step sends what its columns sent, whatever the text holds", async () => {
  const source =
    "---\nname: Ada\nexamples: [{user: Hi, assistant: Shh}]\n---\n## Role\n```\nBe Ada.\n```\n### Takeaway";
  const row = await compare({ persona: null }, { source }, { source });
  const [step, ...others] = parse(stepFromRow(row, "en"));
  expect(others).toEqual([]);
  expect(step?.prediction?.options).toEqual(["No persona", "Ada 2", "Ada 3"]);
  const sent = row.cells.map(({ requests }) => requests?.[0]?.messages);
  const again = step?.experiment?.kind === "columns" ? requestsFor(step.experiment, new Date()) : [];
  expect(again.map(({ messages }) => messages)).toEqual(sent);
});

test("a comparison's step leaves out the teacher's own files, and says so", async () => {
  const row = await compare({ source: "---\nsections: [project]\n---\nBe Ada." }, { persona: null });
  expect(JSON.stringify(row)).toContain("4711");
  const text = stepFromRow(row, "zh");
  expect(text).not.toContain("4711");
  expect(parse(text)[0]?.notes).toContain("附加内容");
  const unsent = { ...row, cells: row.cells.map((cell) => ({ ...cell, requests: undefined })) };
  expect(() => stepFromRow(unsent, "en")).toThrow("never reached the model");
});
