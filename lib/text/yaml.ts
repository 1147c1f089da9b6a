import { isMap, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { messageOf } from "@/lib/http/errors";
import type { Bilingual } from "./locale";

export const MAX_YAML_DEPTH = 32;
export const MAX_YAML_ALIASES = 100;

export type YamlPath = readonly PropertyKey[];

export interface YamlProblem {
  line: number;
  text: Bilingual;
}

export type ParsedYaml = { value: unknown; lineOf(path: YamlPath): number } | { problem: YamlProblem };

/** The parser recurses, so refuse deep text before it starts. Brackets in prose close again, and do not add up. */
function tooDeepAt(text: string): number | null {
  let open = 0;
  for (const [index, line] of text.split("\n").entries()) {
    if ((/^\s*((?:[-?] +)*)/.exec(line)?.[1]?.length ?? 0) > MAX_YAML_DEPTH * 2) return index + 1;
    for (const [bracket] of line.matchAll(/[[\]{}]/g)) {
      open = bracket === "[" || bracket === "{" ? open + 1 : Math.max(0, open - 1);
      if (open > MAX_YAML_DEPTH) return index + 1;
    }
  }
  return null;
}

export function parseYaml(source: string): ParsedYaml {
  // Editors indent with tabs, and Chinese keyboards type a full-width colon; YAML takes neither.
  const strict = parseStrictly(source);
  const mended = source
    .replace(/^[\t\u3000]+/gm, (indent) => "  ".repeat(indent.length))
    .replace(/^( *(?:- )?[A-Za-z_][\w-]*)： */gm, "$1: ");
  const isMapping = "value" in strict && typeof strict.value === "object";
  return mended === source || (isMapping && !hasFullWidthPair(strict.value)) ? strict : parseStrictly(mended);
}

/** `history:` over `max_rounds：5` parses, but as a string where a mapping was meant. */
function hasFullWidthPair(value: unknown): boolean {
  return Object.values(value ?? {}).some((entry) => typeof entry === "string" && /^[a-z]+_[a-z_]+：/.test(entry));
}

function parseStrictly(text: string): ParsedYaml {
  const deepLine = tooDeepAt(text);
  if (deepLine) {
    const limit = MAX_YAML_DEPTH;
    return { problem: { line: deepLine, text: [`nested more than ${limit} deep`, `嵌套超过 ${limit} 层`] } };
  }
  const lineCounter = new LineCounter();
  const invalid = (line: number, reason: string): ParsedYaml => ({
    problem: { line, text: [`not valid YAML (${reason})`, `不是有效的 YAML（${reason}）`] },
  });
  try {
    const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "silent" });
    const [error] = document.errors;
    if (error) return invalid(lineCounter.linePos(error.pos[0]).line, error.message);
    const lineOf = (path: YamlPath): number => lineCounter.linePos(offsetOf(document.contents, path, 0)).line;
    const value: unknown = document.toJS({ maxAliasCount: MAX_YAML_ALIASES });
    // An alias inside its own anchor makes a value that nothing can walk; this throws on one.
    JSON.stringify(value);
    return { value, lineOf };
  } catch (error) {
    return invalid(1, messageOf(error).split("\n")[0] ?? "");
  }
}

function offsetOf(node: unknown, [key, ...rest]: YamlPath, fallback: number): number {
  if (key === undefined) return fallback;
  if (isSeq(node)) {
    const item = node.items[Number(key)];
    return offsetOf(item, rest, (isMap(item) || isScalar(item) ? item.range?.[0] : undefined) ?? fallback);
  }
  const wanted = String(key).toLowerCase();
  const pair = isMap(node) && node.items.find((item) => String(item.key).toLowerCase() === wanted);
  return pair && isScalar(pair.key) ? offsetOf(pair.value, rest, pair.key.range?.[0] ?? fallback) : fallback;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Lower-cases keys down to `depth`, and drops those that were left without a value. */
export function foldKeys(value: unknown, depth: number): unknown {
  if (!isRecord(value) || depth === 0) return value;
  const entries = Object.entries(value).filter(([, entry]) => entry !== null);
  return Object.fromEntries(entries.map(([key, entry]) => [key.toLowerCase(), foldKeys(entry, depth - 1)]));
}

function without(value: unknown, [key, ...rest]: YamlPath): unknown {
  if (!isRecord(value) || typeof key !== "string" || !(key in value)) return undefined;
  const { [key]: inner, ...others } = value;
  const kept = without(inner, rest);
  return kept === undefined ? others : { ...others, [key]: kept };
}

/**
 * Reads as much as is right: each wrong key or value is reported with its line and left at its default.
 * The schema must accept an empty mapping.
 */
export function readLeniently<T>(
  schema: z.ZodType<T>,
  input: unknown,
  lineOf: (path: YamlPath) => number,
): { value: T; problems: YamlProblem[] } {
  const problems: YamlProblem[] = [];
  let value = input ?? {};
  for (const issue of schema.safeParse(value).error?.issues ?? []) {
    const unknownKeys = issue.code === "unrecognized_keys";
    for (const path of unknownKeys ? issue.keys.map((key) => [...issue.path, key]) : [issue.path]) {
      const name = path.join(".") || "(top level)";
      const text: Bilingual = unknownKeys
        ? [`"${name}" is not a setting; check its spelling and indentation`, `没有“${name}”这项设置，请检查拼写和缩进`]
        : [`"${name}" has a wrong value (${issue.message})`, `“${name}”的值不对（${issue.message}）`];
      problems.push({ line: lineOf(path), text });
      value = without(value, path) ?? {};
    }
  }
  return { value: schema.safeParse(value).data ?? schema.parse({}), problems };
}

export function locateProblem(file: string, { line, text }: YamlProblem): Bilingual {
  return [`${file}, line ${line}: ${text[0]}.`, `${file} 第 ${line} 行：${text[1]}。`];
}
