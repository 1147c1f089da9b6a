import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import { splitFrontMatter } from "@/lib/text/front-matter";
import { readHeader } from "@/lib/text/header";
import { foldKeys, type YamlProblem } from "@/lib/text/yaml";
import { GUARDING_KEYS } from "../format";
import { alteredTextProblems } from "../problems";
import { filledOnly, recordOf } from "./values";

/** All that an import may set. A key that grants a power, or that is not known yet, is kept out by not being here. */
export const HARMLESS_KEYS: readonly string[] = [
  "format",
  "name",
  "description",
  "avatar",
  "starters",
  "greeting",
  "reminder",
  "examples",
  "macros",
  "sections",
  "skip",
  "guards",
  "language",
  "personality",
  "custom_personality",
  "from_card",
  "card",
];

export function harmlessOnly(front: Record<string, unknown>): Record<string, unknown> {
  return filledOnly(Object.fromEntries(HARMLESS_KEYS.map((key) => [key, front[key]])));
}

interface Front {
  /** Every key, known or not. */
  front: Record<string, unknown>;
  body: string;
  problem?: YamlProblem;
  /** Texts that YAML does not read as typed. */
  cut: YamlProblem[];
}

export function readFront(source: string): Front {
  const { header, body } = splitFrontMatter(source);
  const yaml = readHeader(header, GUARDING_KEYS);
  return { front: recordOf(foldKeys(yaml.value, 1)), body, problem: yaml.faults[0], cut: alteredTextProblems(yaml) };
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
