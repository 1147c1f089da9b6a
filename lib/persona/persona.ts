import { createHash } from "node:crypto";
import { AppError } from "@/lib/errors";
import { normaliseText } from "@/lib/text/decode";
import { locateProblem } from "@/lib/text/yaml";
import { GUARDING_KEYS, type ParsedPersona, parsePersona } from "./format";

export interface Persona extends ParsedPersona {
  source: string;
  version: string;
}

export function versionOf(source: string): string {
  return createHash("sha256").update(source).digest("hex").slice(0, 16);
}

const MAX_REMEMBERED = 64;
const remembered = new Map<string, Persona>();

/** Files are read for every turn, and seldom differ, so the last few are kept parsed. */
export function toPersona(text: string): Persona {
  const source = normaliseText(text);
  const version = versionOf(source);
  const persona = remembered.get(version) ?? { ...parsePersona(source), source, version };
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(version, persona);
  return persona;
}

const UNKNOWN_WITHOUT = {
  skip: ["which headings to leave out", "哪些标题不该发送"],
  tools: ["which tools it may use", "它可以使用哪些工具"],
  guards: ["which replies to hold back", "哪些回复应当拦下"],
} as const;

/** Why it must not be sent or exported as it stands. */
export function refusalOf({ unreadable }: ParsedPersona, file: string): AppError | undefined {
  const key = GUARDING_KEYS.find((guard) => unreadable[guard]);
  const problem = key && unreadable[key];
  if (!key || !problem) return undefined;
  const [english, chinese] = locateProblem(file, problem);
  const [unknown, unknownInChinese] = UNKNOWN_WITHOUT[key];
  return new AppError("persona_invalid", 422, [
    `${english} Without "${key}" it is not known ${unknown}, so the persona cannot be used until that is mended.`,
    `${chinese}读不出“${key}”就无法确定${unknownInChinese}，因此改正之前不能使用这个人设。`,
  ]);
}
