import { type Document, isMap, isScalar, isSeq, LineCounter, visit } from "yaml";
import type { z } from "zod";
import { messageOf } from "@/lib/errors";
import type { Bilingual } from "./locale";
import { type AlteredText, findAlteredTexts } from "./yaml-plain";
import { allAtOnce, documentOf, type Steps } from "./yaml-steps";

export const MAX_YAML_DEPTH = 32;
export const MAX_YAML_ALIASES = 100;
/** Further wrong settings keep their defaults too, and are named once these are mended. */
export const MAX_YAML_PROBLEMS = 50;

export type YamlPath = readonly PropertyKey[];

export interface YamlProblem {
  line: number;
  text: Bilingual;
}

export interface ReadYaml {
  value: unknown;
  lineOf(path: YamlPath): number;
  alteredTexts(): (AlteredText & { line: number })[];
}

export type ParsedYaml = ReadYaml | { problem: YamlProblem };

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

/** Text copied from a chat or a manual may keep its code fence. Blank lines take its place, so line numbers hold. */
function unfenced(text: string): string {
  const opening = /^\s*```[a-z]*\n/i.exec(text)?.[0];
  const trimmed = text.trimEnd();
  return opening && trimmed.endsWith("\n```")
    ? opening.replace(/[^\n]/g, "") + trimmed.slice(opening.length, -3)
    : text;
}

export function parseYaml(text: string): ParsedYaml {
  return allAtOnce(parsingYaml(text));
}

export function* parsingYaml(text: string): Steps<ParsedYaml> {
  const source = unfenced(text);
  // Editors indent with tabs, web pages with no-break spaces, and Chinese keyboards type a full-width colon.
  const strict = yield* parseStrictly(source);
  const mended = source
    .replace(/^[ \u00a0]+/gm, (indent) => " ".repeat(indent.length))
    .replace(/^[\t\u3000]+/gm, (indent) => "  ".repeat(indent.length))
    .replace(/^( *(?:- )?[A-Za-z_][\w-]*)(?:：|:\u00a0) */gm, "$1: ");
  const isMapping = "value" in strict && typeof strict.value === "object";
  return mended === source || (isMapping && !hasFullWidthPair(strict.value)) ? strict : yield* parseStrictly(mended);
}

/** `history:` over `max_rounds：5` parses, but as a string where a mapping was meant. */
function hasFullWidthPair(value: unknown): boolean {
  return Object.values(value ?? {}).some(
    (entry) => typeof entry === "string" && /^[a-z]+_[a-z_]+(：|:\u00a0)/.test(entry),
  );
}

/** The parser's own check compares every key with every other, which stalls the server on a long file. */
function repeatedKeyAt(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) offset ??= key.range?.[0];
        seen.add(key.value);
      }
    },
  });
  return offset;
}

/** The parser limits the uses of each anchor alone, and searches the whole document for every alias. */
function surplusAliasAt(document: Document): number | undefined {
  const offsets: number[] = [];
  visit(document, { Alias: (_, { range }) => void offsets.push(range?.[0] ?? 0) });
  return offsets[MAX_YAML_ALIASES];
}

function* parseStrictly(text: string): Steps<ParsedYaml> {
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
    const document = yield* documentOf(text, lineCounter);
    const [error] = document.errors;
    if (error) return invalid(lineCounter.linePos(error.pos[0]).line, error.message);
    const repeated = repeatedKeyAt(document);
    if (repeated !== undefined) return invalid(lineCounter.linePos(repeated).line, "Map keys must be unique");
    yield;
    const surplus = surplusAliasAt(document);
    if (surplus !== undefined) {
      const limit = MAX_YAML_ALIASES;
      const text: Bilingual = [
        `more than ${limit} aliases; write some out`,
        `别名超过 ${limit} 个，请把一部分直接写出`,
      ];
      return { problem: { line: lineCounter.linePos(surplus).line, text } };
    }
    const lineOf = (path: YamlPath): number => lineCounter.linePos(offsetOf(document.contents, path, 0)).line;
    yield;
    const value: unknown = document.toJS({ maxAliasCount: MAX_YAML_ALIASES });
    // An alias inside its own anchor makes a value that nothing can walk; this throws on one.
    JSON.stringify(value);
    const alteredTexts = () =>
      findAlteredTexts(document, text).map((found) => ({ ...found, line: lineCounter.linePos(found.offset).line }));
    return { value, lineOf, alteredTexts };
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

/** A copy without the keys that the paths lead to. A list goes whole when one of its items is wrong. */
function without(value: Record<string, unknown>, paths: readonly YamlPath[]): Record<string, unknown> {
  const below = new Map<PropertyKey | undefined, YamlPath[]>();
  for (const [key, ...rest] of paths) {
    if (!below.has(key)) below.set(key, []);
    below.get(key)?.push(rest);
  }
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    const wrong = below.get(key);
    if (!wrong) return [[key, inner]];
    const isPartlyRight = isRecord(inner) && wrong.every(([next]) => typeof next === "string" && next in inner);
    return isPartlyRight ? [[key, without(inner, wrong)]] : [];
  });
  return Object.fromEntries(entries);
}

/** People count a list's items from 1. */
function namePath(path: YamlPath): Bilingual {
  const at = path.findIndex((part) => typeof part === "number");
  if (at < 0) return path.length ? [`"${path.join(".")}"`, `“${path.join(".")}”`] : ["the top level", "最外层"];
  const [list, item, inner] = [path.slice(0, at).join("."), Number(path[at]) + 1, path.slice(at + 1).join(".")];
  return [`${inner && `"${inner}" in `}item ${item} of "${list}"`, `“${list}”第 ${item} 项${inner && `的“${inner}”`}`];
}

/**
 * Reads as much as is right: each wrong key or value is reported with its line and left at its default.
 * `wrongKeys` has the first problem under each top-level key. The schema must accept an empty mapping.
 */
export function readLeniently<T>(
  schema: z.ZodType<T>,
  input: unknown,
  lineOf: (path: YamlPath) => number,
): { value: T; problems: YamlProblem[]; wrongKeys: Map<string, YamlProblem> } {
  const problems: YamlProblem[] = [];
  const wrongKeys = new Map<string, YamlProblem>();
  const wrong: YamlPath[] = [];
  for (const issue of schema.safeParse(input ?? {}).error?.issues ?? []) {
    const unknownKeys = issue.code === "unrecognized_keys";
    for (const path of unknownKeys ? issue.keys.map((key) => [...issue.path, key]) : [issue.path]) {
      wrong.push(path);
      const key = String(path[0]);
      if (problems.length === MAX_YAML_PROBLEMS && (unknownKeys || wrongKeys.has(key))) continue;
      const [name, chinese] = namePath(path);
      const text: Bilingual = unknownKeys
        ? [`${name} is not a setting; check its spelling and indentation`, `没有${chinese}这项设置，请检查拼写和缩进`]
        : [`${name} has a wrong value (${issue.message})`, `${chinese}的值不对（${issue.message}）`];
      const problem = { line: lineOf(path), text };
      if (problems.length < MAX_YAML_PROBLEMS) problems.push(problem);
      if (!wrongKeys.has(key)) wrongKeys.set(key, problem);
    }
  }
  const value = isRecord(input) ? without(input, wrong) : {};
  return { value: schema.safeParse(value).data ?? schema.parse({}), problems, wrongKeys };
}

export function locateProblem(file: string, { line, text }: YamlProblem): Bilingual {
  return [`${file}, line ${line}: ${text[0]}.`, `${file} 第 ${line} 行：${text[1]}。`];
}
