import { toAppError } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import { formatVersion, numeric, z } from "@/lib/text/schema";
import { foldKeys, locateProblem, parseYaml, readLeniently } from "@/lib/text/yaml";
import type { Workspace } from "./workspace";

const CONFIG_FILE = "config.yaml";

const words = z.union([z.string().trim(), z.number().transform(String)]);

const configSchema = z.strictObject({
  version: formatVersion.default(1),
  persona: z
    .strictObject({
      ai_name: words.default(""),
      user_name: words.default(""),
      user_address: words.default(""),
      personality: z.string().toLowerCase().default("professional"),
      custom_personality: words.default(""),
      max_history_messages: numeric(z.int().min(0)).default(50),
    })
    .prefault({}),
  model: z
    .strictObject({
      provider: z.string().toLowerCase().optional(),
      model: z.string().optional(),
      temperature: numeric(z.number().min(0).max(2)).optional(),
      max_tokens: numeric(z.int().min(1)).optional(),
      max_iterations: numeric(z.int().min(1).max(200)).default(25),
    })
    .prefault({}),
  history: z
    .strictObject({
      max_rounds: numeric(z.int().min(0)).default(10),
      drop_rounds: numeric(z.int().min(1)).default(1),
      summarize: z.boolean().default(true),
    })
    .prefault({}),
  tools: z
    .strictObject({
      exec: z.boolean().default(false),
      exec_timeout: numeric(z.number().positive().max(3600)).default(60),
    })
    .prefault({}),
  memory: z.strictObject({ max_tokens: numeric(z.int().min(0)).default(800) }).prefault({}),
  workspace: z
    .preprocess(
      (value) => (typeof value === "string" ? { path: value } : value),
      z.strictObject({ path: z.string().default("") }),
    )
    .prefault({}),
});

export type Config = z.infer<typeof configSchema>;

export interface LoadedConfig {
  config: Config;
  /** Each names its line. A wrong setting keeps its default, so that chat goes on. */
  problems: Bilingual[];
}

export function parseConfig(text: string): LoadedConfig {
  const parsed = parseYaml(text);
  const { value, problems } =
    "problem" in parsed
      ? { value: configSchema.parse({}), problems: [parsed.problem] }
      : readLeniently(configSchema, foldKeys(parsed.value, 2), parsed.lineOf);
  return { config: value, problems: problems.map((problem) => locateProblem(CONFIG_FILE, problem)) };
}

let lastRead: { text: string; loaded: LoadedConfig } | undefined;

/** Reads the file on every call, and parses it only when it has changed. */
export function loadConfig(workspace: Workspace): LoadedConfig {
  try {
    const text = workspace.read(CONFIG_FILE)?.text ?? "";
    if (lastRead?.text !== text) lastRead = { text, loaded: parseConfig(text) };
    return lastRead.loaded;
  } catch (error) {
    return { config: configSchema.parse({}), problems: [toAppError(error).text] };
  }
}
