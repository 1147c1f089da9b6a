import { AppError } from "@/lib/errors";
import { quoteValues, splitFrontMatter } from "@/lib/text/front-matter";
import { foldKeys, isRecord, locateProblem, parseYaml, type YamlProblem } from "@/lib/text/yaml";

const MAX_DESCRIPTION_LENGTH = 1024;

/** In every prompt; listed for the model to load; or started only by the user. */
export type SkillMode = "always" | "on-demand" | "manual";

export interface SkillText {
  /** The `name` in its front matter, which often differs from its folder's. */
  alias: string;
  description: string;
  mode: SkillMode;
  /** Whether `/NAME` starts it. */
  typeable: boolean;
  body: string;
}

const isYes = (value: unknown): boolean => /^(true|yes|on)$/i.test(String(value));
const isNo = (value: unknown): boolean => /^(false|no|off)$/i.test(String(value));
const oneLine = (value: unknown): string =>
  typeof value === "string" || typeof value === "number" ? String(value).replace(/\s+/g, " ").trim() : "";

/** Metadata comes as a mapping, or as JSON in a string. */
function toRecord(value: unknown): Record<string, unknown> {
  const parsed = typeof value === "string" ? parseYaml(value) : { value };
  const folded = "value" in parsed && foldKeys(parsed.value, 1);
  return isRecord(folded) ? folded : {};
}

function modeOf(header: Record<string, unknown>): SkillMode {
  if (isYes(header["disable-model-invocation"])) return "manual";
  const metadata = toRecord(header.metadata);
  const places = [header, metadata, ...Object.values(metadata).map(toRecord)];
  return isYes(places.find(({ always }) => always !== undefined)?.always) ? "always" : "on-demand";
}

/** Keys that we do not know are let be, since every program adds its own. */
export function parseSkill(text: string, file: string): SkillText {
  const refuse = (problem: YamlProblem): AppError => new AppError("bad_skill", 422, locateProblem(file, problem));
  const { header, body } = splitFrontMatter(text);
  // The opening fence is line 1.
  const yaml = `\n${header ?? ""}`;
  const strict = parseYaml(yaml);
  const parsed = "problem" in strict ? parseYaml(quoteValues(yaml)) : strict;
  if ("problem" in parsed) throw refuse("problem" in strict ? strict.problem : parsed.problem);

  const fields = toRecord(parsed.value);
  const description = oneLine(fields.description).slice(0, MAX_DESCRIPTION_LENGTH);
  if (!description) {
    throw refuse({
      line: 1,
      text: [
        'add a settings block (lines between --- at the top) with a "description" that says when to use the skill',
        "请在设置区（开头两行 --- 之间）中添加“description”，说明何时使用这个技能",
      ],
    });
  }
  const typeable = !isNo(fields["user-invocable"]);
  return { alias: oneLine(fields.name), description, mode: modeOf(fields), typeable, body: body.trim() };
}
