import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import { quoteValues, splitFrontMatter } from "@/lib/text/front-matter";
import { foldKeys, parseYaml, type YamlProblem } from "@/lib/text/yaml";
import { filledOnly, recordOf } from "./values";

/** All that an import may set. A key that grants a power, or that is not known yet, is kept out by not being here. */
export const HARMLESS_KEYS: readonly string[] = [
  "format",
  "name",
  "description",
  "avatar",
  "starters",
  "greeting",
  "examples",
  "macros",
  "sections",
  "skip",
  "language",
  "personality",
  "custom_personality",
  // Only the card exporter reads this one.
  "card",
];

export function harmlessOnly(front: Record<string, unknown>): Record<string, unknown> {
  return filledOnly(Object.fromEntries(HARMLESS_KEYS.map((key) => [key, front[key]])));
}

/** Every key of the front matter, known or not. */
export function readFront(source: string): { front: Record<string, unknown>; body: string; problem?: YamlProblem } {
  const { header, body } = splitFrontMatter(source);
  const yaml = `\n${header ?? ""}`;
  const strict = parseYaml(yaml);
  const parsed = "problem" in strict ? parseYaml(quoteValues(yaml)) : strict;
  return "problem" in parsed
    ? { front: {}, body, problem: parsed.problem }
    : { front: recordOf(foldKeys(parsed.value, 1)), body };
}

export function writeFront(front: Record<string, unknown>, body: string): string {
  const options = { lineWidth: 0, aliasDuplicateObjects: false };
  const readable = `---\n${stringify(front, options)}---\n${body}`;
  if (isDeepStrictEqual(readFront(readable).front, front)) return readable;
  // Unclosed brackets in prose look like nesting to our reader, and a full-width colon like a slip.
  const quoted = stringify(front, { ...options, defaultStringType: "QUOTE_DOUBLE", doubleQuotedAsJSON: true });
  const escaped = quoted.replace(
    /\[(?!\])|\{(?!\})|：/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `---\n${escaped}---\n${body}`;
}
