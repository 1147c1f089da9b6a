import type { z } from "zod";
import { AppError } from "@/lib/errors";
import { quoteValues, splitFrontMatter } from "@/lib/text/front-matter";
import type { Bilingual } from "@/lib/text/locale";
import { locateProblem, parseYaml } from "@/lib/text/yaml";
import {
  experimentSchema,
  headerSchema,
  type Lesson,
  type LessonStep,
  MAX_STEPS,
  predictionSchema,
} from "./lesson-format";

const TAKEAWAY = /^###\s+(takeaway|要点)\s*$/i;
const NOTES = /^###\s+(?:notes|教师备注)\s*(?:[(（]\s*(\d{1,3})\s*(?:min|minutes?|分钟)\s*[)）]\s*)?$/i;
const FENCE = /^(`{3,}|~{3,})\s*(.*)$/;

function fault(file: string, line: number, text: Bilingual): AppError {
  return new AppError("bad_lesson", 422, locateProblem(file, { line, text }));
}

/** `before` is the number of the file's lines above the YAML. */
function readBlock<T>(schema: z.ZodType<T>, yaml: string, file: string, before: number): T {
  const parsed = parseYaml(yaml);
  if ("problem" in parsed) throw fault(file, before + parsed.problem.line, parsed.problem.text);
  const result = schema.safeParse(parsed.value ?? {});
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt key also leaves the right one missing, and the spelling is the cause.
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys");
  const path = unknown ? [...unknown.path, ...unknown.keys.slice(0, 1)] : (issues[0]?.path ?? []);
  const [name, reason] = [path.join("."), issues[0]?.message];
  const text: Bilingual = unknown
    ? [`"${name}" is not a setting; check its spelling and indentation`, `没有“${name}”这项设置，请检查拼写和缩进`]
    : [`"${name}" is missing or wrong (${reason})`, `“${name}”缺失或有误（${reason}）`];
  throw fault(file, before + parsed.lineOf(path), text);
}

function readSteps(lines: string[], start: number, file: string): LessonStep[] {
  const steps: LessonStep[] = [];
  let part: "explanation" | "takeaway" | "notes" = "explanation";
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const step = steps.at(-1);
    const [, fence, info = ""] = FENCE.exec(line.trimEnd()) ?? [];
    const notes = NOTES.exec(line);
    if (/^##\s+\S/.test(line)) {
      if (steps.length === MAX_STEPS) {
        throw fault(file, at + 1, [`over ${MAX_STEPS} steps; split the lesson`, `超过 ${MAX_STEPS} 步，请拆分这节课`]);
      }
      steps.push({ title: line.slice(2).trim(), explanation: "", takeaway: "", notes: "", minutes: 0 });
      part = "explanation";
    } else if (!step) {
      if (line.trim()) throw fault(file, at + 1, ['start a step with "## Title" first', "请先用“## 标题”开始一个步骤"]);
    } else if (fence) {
      const end = lines.findIndex((other, index) => index > at && other.trimEnd() === fence);
      if (end < 0) throw fault(file, at + 1, [`close this block with ${fence}`, `请用 ${fence} 结束这个代码块`]);
      const name = info.replace(/^ya?ml\s+/, "");
      const yaml = lines.slice(at + 1, end).join("\n");
      if ((name === "prediction" || name === "experiment") && step[name]) {
        throw fault(file, at + 1, [`a step has one ${name}; start another step`, `每步只能有一个 ${name}，请另起一步`]);
      }
      if (name === "prediction") step.prediction = readBlock(predictionSchema, yaml, file, at + 1);
      else if (name === "experiment") step.experiment = readBlock(experimentSchema, yaml, file, at + 1);
      else step[part] += `${lines.slice(at, end + 1).join("\n")}\n`;
      at = end;
    } else if (TAKEAWAY.test(line)) {
      part = "takeaway";
    } else if (notes) {
      part = "notes";
      step.minutes = Number(notes[1] ?? 0);
    } else if (/^###\s/.test(line)) {
      // Passed over, a misspelt heading would show the notes to the students.
      throw fault(file, at + 1, [
        'write "### Takeaway" or "### Notes (3 min)", or use #### for a heading of your own',
        "请写“### 要点”或“### 教师备注（3 分钟）”；自己的小标题请用 ####",
      ]);
    } else {
      step[part] += `${line}\n`;
    }
  }
  if (steps.length === 0) throw fault(file, start, ['add a step with "## Title"', "请用“## 标题”添加一个步骤"]);
  return steps.map((step) => ({
    ...step,
    explanation: step.explanation.trim(),
    takeaway: step.takeaway.trim(),
    notes: step.notes?.trim(),
  }));
}

export function parseLesson(source: string, file: string): Pick<Lesson, "title" | "summary" | "steps"> {
  const { header, body } = splitFrontMatter(source);
  if (header === null) {
    throw fault(file, 1, [
      'begin with "version: 1" and "title: …" between two lines of ---',
      "请在开头的两行 --- 之间写上“version: 1”和“title: …”",
    ]);
  }
  const lines = source.split("\n");
  const opening = lines.findIndex((line) => line.startsWith("---")) + 1;
  const { title, summary } = readBlock(headerSchema, quoteValues(header), file, opening);
  return { title, summary, steps: readSteps(lines, lines.length - body.split("\n").length, file) };
}
