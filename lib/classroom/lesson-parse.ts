import { AppError } from "@/lib/errors";
import { quoteValues, splitFrontMatter } from "@/lib/text/front-matter";
import type { Bilingual } from "@/lib/text/locale";
import { locateProblem, MAX_YAML_PROBLEMS, type YamlProblem } from "@/lib/text/yaml";
import { readBlock } from "./lesson-block";
import {
  experimentSchema,
  headerSchema,
  type Lesson,
  type LessonStep,
  MAX_STEPS,
  predictionSchema,
} from "./lesson-format";

const STEP = /^##\s+\S/;
const TAKEAWAY = /^###\s+(takeaway|要点)\s*$/i;
const NOTES = /^###\s+(?:notes|教师备注)\s*(?:[(（]\s*(\d{1,3})\s*(?:min|minutes?|分钟)\s*[)）]\s*)?$/i;
const FENCE = /^(`{3,}|~{3,})\s*(.*)$/;

export type LessonText = Pick<Lesson, "title" | "summary" | "steps">;

export interface LessonReading {
  /** Where there are faults, as much as could be read. */
  lesson: LessonText;
  /** The line of each step's title, from 1. */
  starts: number[];
  faults: YamlProblem[];
}

function readSteps(lines: string[], start: number, { lesson: { steps }, starts, faults }: LessonReading): void {
  let part: "explanation" | "takeaway" | "notes" = "explanation";
  let blocks = new Set<string>();
  let hasStrayText = false;
  for (let at = start; at < lines.length && faults.length < MAX_YAML_PROBLEMS; at++) {
    const fault = (text: Bilingual): void => void faults.push({ line: at + 1, text });
    const line = lines[at] ?? "";
    const step = steps.at(-1);
    const [, fence, info = ""] = FENCE.exec(line.trimEnd()) ?? [];
    const notes = NOTES.exec(line);
    if (STEP.test(line)) {
      if (steps.length === MAX_STEPS) {
        fault([`over ${MAX_STEPS} steps; split the lesson`, `超过 ${MAX_STEPS} 步，请拆分这节课`]);
        return;
      }
      steps.push({ title: line.slice(2).trim(), explanation: "", takeaway: "", notes: "", minutes: 0 });
      starts.push(at + 1);
      part = "explanation";
      blocks = new Set();
    } else if (!step) {
      if (line.trim() && !hasStrayText) fault(['start a step with "## Title" first', "请先用“## 标题”开始一个步骤"]);
      hasStrayText ||= line.trim() !== "";
    } else if (fence) {
      const name = info.replace(/^ya?ml\s+/, "");
      const isBlock = name === "prediction" || name === "experiment";
      const end = lines.findIndex((other, index) => index > at && other.trimEnd() === fence);
      const inside = lines.slice(at + 1, end);
      // Left open, a block would run on to the end of the next one, and be blamed for all between.
      if (end < 0 || (isBlock && inside.some((other) => other.startsWith(fence)))) {
        fault([`close this block with ${fence}`, `请用 ${fence} 结束这个代码块`]);
        continue;
      }
      const yaml = inside.join("\n");
      if (!isBlock) step[part] += `${lines.slice(at, end + 1).join("\n")}\n`;
      else if (blocks.has(name))
        fault([`a step has one ${name}; start another step`, `每步只能有一个 ${name}，请另起一步`]);
      else if (name === "prediction") step.prediction = readBlock(predictionSchema, yaml, at + 1, faults);
      else step.experiment = readBlock(experimentSchema, yaml, at + 1, faults);
      blocks.add(name);
      at = end;
    } else if (TAKEAWAY.test(line)) {
      part = "takeaway";
    } else if (notes) {
      part = "notes";
      step.minutes = Number(notes[1] ?? 0);
    } else if (/^###\s/.test(line)) {
      // Passed over, a misspelt heading would show the notes to the students.
      fault([
        'write "### Takeaway" or "### Notes (3 min)", or use #### for a heading of your own',
        "请写“### 要点”或“### 教师备注（3 分钟）”；自己的小标题请用 ####",
      ]);
    } else {
      step[part] += `${line}\n`;
    }
  }
  if (steps.length === 0 && !hasStrayText) {
    faults.push({ line: Math.max(start, 1), text: ['add a step with "## Title"', "请用“## 标题”添加一个步骤"] });
  }
}

const trimmed = (step: LessonStep): LessonStep => ({
  ...step,
  explanation: step.explanation.trim(),
  takeaway: step.takeaway.trim(),
  notes: step.notes?.trim(),
});

/** Reads on past each fault, so that an editor can show them all. */
export function readLesson(source: string): LessonReading {
  const reading: LessonReading = { lesson: { title: "", summary: "", steps: [] }, starts: [], faults: [] };
  const { lesson, faults } = reading;
  const { header, body } = splitFrontMatter(source);
  const lines = source.split("\n");
  if (header === null) {
    const text: Bilingual = [
      'begin with "version: 1" and "title: …" between two lines of ---',
      "请在开头的两行 --- 之间写上“version: 1”和“title: …”",
    ];
    faults.push({ line: 1, text });
    const first = lines.findIndex((line) => STEP.test(line));
    if (first >= 0) readSteps(lines, first, reading);
  } else {
    const opening = lines.findIndex((line) => line.startsWith("---")) + 1;
    const { title = "", summary = "" } = readBlock(headerSchema, quoteValues(header), opening, faults) ?? {};
    Object.assign(lesson, { title, summary });
    readSteps(lines, lines.length - body.split("\n").length, reading);
  }
  lesson.steps = lesson.steps.map(trimmed);
  return { ...reading, faults: faults.slice(0, MAX_YAML_PROBLEMS) };
}

/** A class is steered by step numbers and votes by option numbers, so both languages must count alike. */
export const shapeOf = ({ steps }: LessonText): string =>
  steps.map(({ prediction }) => prediction?.options.length ?? 0).join();

export function parseLesson(source: string, file: string): LessonText {
  const { lesson, faults } = readLesson(source);
  if (faults[0]) throw new AppError("bad_lesson", 422, locateProblem(file, faults[0]));
  return lesson;
}
