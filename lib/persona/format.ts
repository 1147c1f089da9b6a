import { OPTIONAL_SECTIONS } from "@/lib/prompt/section-ids";
import { normaliseText } from "@/lib/text/decode";
import { quoteValues, splitFrontMatter } from "@/lib/text/front-matter";
import { parseLocale } from "@/lib/text/locale";
import { formatVersion, z } from "@/lib/text/schema";
import { foldKeys, isRecord, parseYaml, readLeniently, type YamlProblem } from "@/lib/text/yaml";
import { GRANTS } from "./tool-names";

const text = z.union([z.string(), z.number().transform(String)]);

function toNames(value: unknown): unknown {
  const names = typeof value === "string" ? value.split(/[\s,，、]+/).filter(Boolean) : value;
  return Array.isArray(names) ? names.map((name) => String(name).toLowerCase()) : names;
}

function toSectionList(value: unknown): unknown {
  const names = toNames(value);
  return Array.isArray(names) && names.includes("all") ? OPTIONAL_SECTIONS : names;
}

function toGrants(value: unknown): unknown {
  const names = toNames(value);
  if (Array.isArray(names)) return Object.fromEntries(names.map((name) => [name, "default"]));
  if (!isRecord(names)) return names;
  return Object.fromEntries(
    Object.entries(names).map(([name, grant]) => [name.toLowerCase(), String(grant ?? "default").toLowerCase()]),
  );
}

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
  skip: z.array(text).default([]),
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
  /** By a tool's name, a group's name, or `all`. A list grants each at its default. */
  tools: z.preprocess(toGrants, z.record(z.string(), z.enum(GRANTS))).default({}),
  /** Names, or `all`. */
  skills: z.preprocess(toNames, z.array(z.string())).default([]),
  teams: z.preprocess(toNames, z.array(z.string())).default([]),
  examples: z.array(z.object({ user: text, assistant: text })).default([]),
});

export type PersonaSettings = z.infer<typeof settingsSchema>;

export interface ParsedPersona {
  settings: PersonaSettings;
  body: string;
  problems: YamlProblem[];
}

export function parsePersona(source: string): ParsedPersona {
  const { header, body } = splitFrontMatter(normaliseText(source));
  // The opening fence is line 1, so one more line keeps the numbers true to the file.
  const yaml = `\n${header ?? ""}`;
  let parsed = parseYaml(yaml);
  if ("problem" in parsed) {
    const mended = parseYaml(quoteValues(yaml));
    if ("problem" in mended) return { settings: settingsSchema.parse({}), body, problems: [parsed.problem] };
    parsed = mended;
  }
  const { value, problems } = readLeniently(settingsSchema, foldKeys(parsed.value, 1), parsed.lineOf);
  // A misspelt "deny" must not leave the tool to the `all` beside it.
  const grantsAreSound = settingsSchema.pick({ tools: true }).safeParse(foldKeys(parsed.value, 1) ?? {}).success;
  return { settings: grantsAreSound ? value : { ...value, tools: {} }, body, problems };
}
