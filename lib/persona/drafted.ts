import { AppError } from "@/lib/errors";
import { normaliseText } from "@/lib/text/decode";
import { splitFrontMatter } from "@/lib/text/front-matter";
import type { Bilingual } from "@/lib/text/locale";
import { findRepeats, termsOf } from "./likeness";

export const MAX_DESCRIPTION_LENGTH = 2000;
const MIN_TERMS = 10;

export function unusableDraft([english, chinese]: Bilingual): AppError {
  return new AppError("draft_unusable", 422, [
    `The model wrote no usable persona: ${english}. Your text is unchanged. Try again, say more, or choose a larger model.`,
    `模型没有写出可用的人设：${chinese}。你的文本没有改动。请重试、写得更具体，或换一个更大的模型。`,
  ]);
}

/** Takes off what models wrap a file in: a word of introduction, a code fence, and front matter. */
function unwrap(reply: string): string {
  const text = reply.trim();
  const fenced = /^(?:[^#\n][^\n]*\n+)?(`{3,})(?:markdown|md)?\n([\s\S]*)\n\1(?:\n[^#`]*)?$/.exec(text)?.[2];
  const inner = fenced ?? splitFrontMatter(text).body.replace(/^[^#\n][^\n]*[:：]\n+(?=#|---)/, "");
  return inner === text ? text : unwrap(inner);
}

/** The body of a persona, from a model's answer to `instruction`. It throws where there is none. */
export function toDraftedBody(reply: string, instruction: string): string {
  const body = unwrap(normaliseText(reply));
  const lines = body.split("\n").filter((line) => line.trim() && !line.startsWith("#"));
  const isMost = (count: number): boolean => count > lines.length / 3;
  if (termsOf(lines.join("\n")).size < MIN_TERMS) throw unusableDraft(["it is empty or too short", "内容为空或太短"]);
  if (isMost(findRepeats(lines.map((text) => ({ text }))).length))
    throw unusableDraft(["it repeats itself", "内容不断重复"]);
  if (isMost(lines.filter((line) => instruction.includes(line.trim())).length))
    throw unusableDraft(["it copies the instruction", "它照抄了指令"]);
  if (!/^#{1,6} +\S/m.test(body) && !/^(You are|Your name|你是|你叫)/.test(body))
    throw unusableDraft(["it is a reply, and not instructions for an assistant", "这是一段回复，而不是写给助手的指令"]);
  return `${body}\n`;
}
