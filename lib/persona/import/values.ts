import { AppError } from "@/lib/errors";
import { normaliseText } from "@/lib/text/decode";
import type { Bilingual } from "@/lib/text/locale";
import { isRecord } from "@/lib/text/yaml";
import { type Exchange, MAX_PERSONAS } from "./types";

export function badImport(text: Bilingual): AppError {
  return new AppError("bad_import", 422, text);
}

export function tooManyPersonas(): AppError {
  return badImport([
    `The file holds more than ${MAX_PERSONAS} personas. Split it.`,
    `文件中的人设超过 ${MAX_PERSONAS} 个。请拆分后导入。`,
  ]);
}

export function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? normaliseText(String(value)).trim() : "";
}

export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function isFilled(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length > 0;
  return value !== null && value !== undefined && value !== "";
}

export function filledOnly(record: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => isFilled(value)));
}

/** One note that names them all, or none when there are none. */
export function noteOn(names: string[], [english, chinese]: Bilingual): Bilingual[] {
  return names.length > 0 ? [[`${english}: ${names.join(", ")}`, `${chinese}：${names.join("、")}`]] : [];
}

export function unusedFields(record: Record<string, unknown>, used: readonly string[]): Bilingual[] {
  const names = Object.keys(filledOnly(record)).filter((key) => !used.includes(key));
  return noteOn(names, ["Settings that an import does not carry over", "导入不会带入的设置"]);
}

export interface Turn {
  role: string;
  content: string;
}

export function turnsOf(messages: unknown): Turn[] {
  return listOf(messages)
    .map(recordOf)
    .map(({ role, content }) => ({
      role: textOf(role).toLowerCase(),
      content: Array.isArray(content)
        ? content
            .map((part) => textOf(recordOf(part).text))
            .filter(Boolean)
            .join("\n")
        : textOf(content),
    }))
    .filter(({ content }) => content);
}

/** An example is a question with its answer; `lone` has the turns that are neither. */
export function pairUp(turns: Turn[]): { examples: Exchange[]; lone: Turn[] } {
  const examples: Exchange[] = [];
  const lone: Turn[] = [];
  for (const [index, turn] of turns.entries()) {
    const next = turns[index + 1];
    if (turn.role === "user" && next?.role === "assistant")
      examples.push({ user: turn.content, assistant: next.content });
    else if (turn.role !== "assistant" || turns[index - 1]?.role !== "user") lone.push(turn);
  }
  return { examples, lone };
}

export function loneNote({ length }: Turn[]): Bilingual[] {
  return noteOn(length ? [String(length)] : [], [
    "Sample messages that are not part of a question and its answer",
    "不成问答对的示例消息条数",
  ]);
}
