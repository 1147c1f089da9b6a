import { messageOf } from "@/lib/errors";
import { isRecord } from "@/lib/text/yaml";
import { isCard, readCard } from "./card";
import { readLobeAgent, readMask } from "./chat-apps";
import type { Found, ImportFormat } from "./types";
import { badImport, recordOf } from "./values";

export const MAX_JSON_DEPTH = 24;

// No JSON string holds a line break, so neither of these can match inside one.
const COMMENT_LINE = /^[ \t]*\/\/.*/gm;
const TRAILING_COMMA = /,(?=[ \t]*\n\s*[}\]])/g;

export function looksLikeJson(text: string): boolean {
  return /^\s*(\{\s*["}]|\[\s*(\{\s*["}]|\]\s*$))/.test(text.replace(COMMENT_LINE, ""));
}

function isTooDeep(value: unknown, room: number): boolean {
  return (
    typeof value === "object" &&
    value !== null &&
    (room === 0 || Object.values(value).some((inner) => isTooDeep(inner, room - 1)))
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(COMMENT_LINE, "").replace(TRAILING_COMMA, ""));
  } catch (error) {
    throw badImport([
      `This is not valid JSON (${messageOf(error)}). Mend it, or export it again.`,
      `这不是有效的 JSON（${messageOf(error)}）。请改正，或重新导出。`,
    ]);
  }
}

function collect(value: unknown): [ImportFormat, Found][] {
  if (Array.isArray(value)) return value.flatMap(collect);
  if (!isRecord(value)) return [];
  if ("systemRole" in recordOf(value.config)) return [["lobechat", readLobeAgent(value)]];
  if (Array.isArray(value.context) && "name" in value) return [["nextchat", readMask(value)]];
  if (isCard(value)) return [["card", readCard(value)]];
  // Of LobeChat's own export only the agents are read, since its settings may hold keys.
  if ("exportType" in value) return collect(recordOf(value.state).sessions);
  return Object.values(value).flatMap(collect);
}

export function readJsonPersonas(text: string): { format: ImportFormat; found: Found[] } {
  const json = parseJson(text);
  if (isTooDeep(json, MAX_JSON_DEPTH)) {
    throw badImport([
      `This JSON is nested more than ${MAX_JSON_DEPTH} deep. Remove the deep part, and import again.`,
      `这份 JSON 嵌套超过 ${MAX_JSON_DEPTH} 层。请删去过深的部分后重新导入。`,
    ]);
  }
  const entries = collect(json);
  if (entries[0]) return { format: entries[0][0], found: entries.map(([, found]) => found) };
  throw badImport([
    "This JSON holds no character card, LobeChat agent or NextChat mask. Paste the persona's text instead.",
    "这份 JSON 里没有角色卡、LobeChat 助手或 NextChat 面具。请直接粘贴人设文本。",
  ]);
}
