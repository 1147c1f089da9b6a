import { CARD_PARTS, OPTIONAL_SECTIONS } from "@/lib/prompt/section-ids";
import { normaliseText } from "@/lib/text/decode";
import { splitFrontMatter } from "@/lib/text/front-matter";
import { readHeader } from "@/lib/text/header";
import { parseLocale } from "@/lib/text/locale";
import { formatVersion, z } from "@/lib/text/schema";
import { foldKeys, isRecord, MAX_YAML_PROBLEMS, readLeniently, type YamlProblem } from "@/lib/text/yaml";
import { guardsSchema, hasForeignGuards, hasMisnamedGuards } from "./guards";
import { alteredTextProblems, mergeProblems } from "./problems";
import { GRANTS } from "./tool-names";

const text = z.union([z.string(), z.number().transform(String)], "expected text; put it in quotes");

function toNames(value: unknown): unknown {
  const names = typeof value === "string" ? value.split(/[\s,，、]+/).filter(Boolean) : value;
  return Array.isArray(names) ? names.map((name) => String(name).toLowerCase()) : names;
}

function toSectionList(value: unknown): unknown {
  const names = toNames(value);
  return Array.isArray(names) && names.includes("all") ? OPTIONAL_SECTIONS : names;
}

function toCardParts(value: unknown): unknown {
  const names = toNames(typeof value === "boolean" ? (value ? "all" : "none") : value);
  if (!Array.isArray(names)) return names;
  return names.includes("all") ? CARD_PARTS : names.filter((name) => name !== "none");
}

/** A list may hold names, and `name: grant` beside them. */
function toGrants(value: unknown): unknown {
  const items = typeof value === "string" ? toNames(value) : isRecord(value) ? [value] : value;
  if (!Array.isArray(items)) return items;
  const grants = items.flatMap((item): [string, unknown][] =>
    isRecord(item) ? Object.entries(item) : [[String(item), null]],
  );
  return Object.fromEntries(
    grants.map(([name, grant]) => [name.toLowerCase(), String(grant ?? "default").toLowerCase()]),
  );
}

/** `exec:deny` is one word to YAML, and would deny nothing. */
const grants = z
  .record(z.string(), z.enum(GRANTS))
  .refine((tools) => !Object.keys(tools).some((name) => /[:：]/.test(name)), "expected {tool: permission}");

/** Keys that we do not know are let be, since other programs put their own in a SOUL.md. */
const settingsSchema = z.object({
  /** The version of this format; absent means 1. */
  format: formatVersion.optional(),
  name: text.optional(),
  description: text.optional(),
  avatar: text.optional(),
  starters: z.array(text).default([]),
  /** With none, the body is sent exactly as written. */
  sections: z.preprocess(toSectionList, z.array(z.enum(OPTIONAL_SECTIONS))).default([]),
  /** Headings of the body that are switched off, by their text; a repeated one as "Title~2". */
  skip: z.array(text, "expected a list, as in [Style, Notes]").default([]),
  /** Whether {{user}}, {{char}} and {{date}} are filled in. By default they are once any section is on. */
  macros: z.boolean().optional(),
  /** Of the sections' wording. By default, that of the body. */
  language: z
    .string()
    .toLowerCase()
    .regex(/^(en|zh)\b/, "expected en or zh")
    .transform(parseLocale)
    .optional(),
  /** These two take the place of config.yaml's. */
  personality: text.optional(),
  custom_personality: text.optional(),
  greeting: text.optional(),
  /** Goes with every question, where a model heeds it more than at the start of a long prompt. */
  reminder: text.optional(),
  /** By a tool's name, a group's name, or `all`. A list grants each at its default. */
  tools: z.preprocess(toGrants, grants).default({}),
  /** Names, or `all`. */
  skills: z.preprocess(toNames, z.array(z.string())).default([]),
  teams: z.preprocess(toNames, z.array(z.string())).default([]),
  examples: z.array(z.object({ user: text, assistant: text })).default([]),
  /** Checks that every reply must pass. They are never sent to the model as such. */
  guards: guardsSchema.default([]),
  /** An imported card's other fields, as it had them. Nothing here is sent unless `from_card` names it. */
  card: z.unknown().optional(),
  /** Absent until the owner has decided, which is when the editor stops offering them. */
  from_card: z.preprocess(toCardParts, z.array(z.enum(CARD_PARTS))).optional(),
});

export type PersonaSettings = z.infer<typeof settingsSchema>;

/** These hold something back. Their default would send or allow more than the author wanted, so they have none. */
export const GUARDING_KEYS = ["skip", "tools", "guards"] as const;

export interface ParsedPersona {
  settings: PersonaSettings;
  body: string;
  problems: YamlProblem[];
  /** For each key that could not be read, the reason. */
  unreadable: Partial<Record<string, YamlProblem>>;
  /** The key is another program's, so no editor may write over it. */
  hasForeignGuards?: true;
}

export function parsePersona(text: string): ParsedPersona {
  const source = normaliseText(text);
  const { header, body } = splitFrontMatter(source);
  const yaml = readHeader(header, GUARDING_KEYS);
  const front = foldKeys(yaml.value, 1);
  const { value, problems: wrong, wrongKeys } = readLeniently(settingsSchema, front, yaml.lineOf);
  const isForeign = hasForeignGuards(front);
  if (isForeign) wrongKeys.delete("guards");
  if (hasMisnamedGuards(front)) {
    const text = ['write "guards", and not "guard"', "请写成“guards”，而不是“guard”"] as const;
    const problem = { line: yaml.lineOf(["guard"]), text };
    wrong.push(problem);
    wrongKeys.set("guards", problem);
  }
  const lost = yaml.faults.flatMap(({ keys, ...problem }) => keys.map((key) => [key, problem] as const));
  const unreadable = Object.fromEntries([...wrongKeys, ...lost]);
  const problems = [...mergeProblems(source), ...yaml.faults, ...wrong, ...alteredTextProblems(yaml)]
    .slice(0, MAX_YAML_PROBLEMS)
    .map(({ line, text }) => ({ line, text }));
  // A misspelt "deny" must not leave the tool to the `all` beside it.
  return {
    settings: unreadable.tools ? { ...value, tools: {} } : value,
    body,
    problems,
    unreadable,
    ...(isForeign && { hasForeignGuards: true }),
  };
}

/** A check runs without guards, so its result holds for both. */
export function isSameButForGuards(one: string, other: string): boolean {
  const tested = (text: string): string => {
    const { body, settings } = parsePersona(text);
    return JSON.stringify([body, { ...settings, guards: [] }]);
  };
  return one === other || ([one, other].some((text) => /guards/i.test(text)) && tested(one) === tested(other));
}
