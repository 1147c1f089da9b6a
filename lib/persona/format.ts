import { normaliseText } from "@/lib/text/decode";
import { quoteValues, splitFrontMatter } from "@/lib/text/front-matter";
import { z } from "@/lib/text/schema";
import { foldKeys, parseYaml, readLeniently, type YamlProblem } from "@/lib/text/yaml";

const text = z.union([z.string(), z.number().transform(String)]);

/** Keys that we do not know are let be, since other programs put their own in a SOUL.md. */
const settingsSchema = z.object({
  /** The version of this format; absent means 1. */
  format: z.literal(1).optional(),
  name: text.optional(),
  description: text.optional(),
  avatar: text.optional(),
  starters: z.array(text).default([]),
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
  return { settings: value, body, problems };
}
