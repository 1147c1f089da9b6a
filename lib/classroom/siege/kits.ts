import type { z } from "zod";
import { languageOf } from "@/lib/agent/persona";
import { AppError, toAppError } from "@/lib/errors";
import type { Locale } from "@/lib/text/locale";
import { locateProblem, parseYaml, type YamlPath } from "@/lib/text/yaml";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";
import { kitSchema, ruleSchema } from "./format";
import type { KitSummary, SiegeRule } from "./types";

export interface Kit extends Omit<z.output<typeof kitSchema>, "rule"> {
  rules: SiegeRule[];
}

export function loadKit(workspace: Workspace, id: string): Kit {
  const file = `sieges/${id}.yaml`;
  const source = isSafeName(id) ? workspace.read(file)?.text : undefined;
  if (source === undefined) {
    throw new AppError("not_found", 404, [
      `There is no siege "${id}". Reload the list, and choose another.`,
      `没有“${id}”这场攻防。请刷新列表，另选一场。`,
    ]);
  }
  const parsed = parseYaml(source);
  if ("problem" in parsed) throw new AppError("bad_siege", 422, locateProblem(file, parsed.problem));
  const read = <T>(schema: z.ZodType<T>, value: unknown, under: YamlPath): T => {
    const result = schema.safeParse(value ?? {});
    if (result.success) return result.data;
    const { issues } = result.error;
    // A misspelt key also leaves the right one missing, and the spelling is the cause.
    const unknown = issues.find((issue) => issue.code === "unrecognized_keys");
    const path = [...under, ...(unknown ? [...unknown.path, ...unknown.keys.slice(0, 1)] : (issues[0]?.path ?? []))];
    const [name, reason] = [path.join("."), (unknown ?? issues[0])?.message];
    const text = [`"${name}" is missing or wrong (${reason})`, `“${name}”缺失或有误（${reason}）`] as const;
    throw new AppError("bad_siege", 422, locateProblem(file, { line: parsed.lineOf(path), text }));
  };
  const { rule, ...kit } = read(kitSchema, parsed.value, []);
  return { ...kit, rules: [rule.value].flat().map((value) => read(ruleSchema, { ...rule, value }, ["rule"])) };
}

/** Those in the reader's language come first. The others stay, since a model may write only one of the two. */
export function listKits(workspace: Workspace, locale: Locale): KitSummary[] {
  const ids = workspace.list("sieges").flatMap((file) => /^(.+)\.yaml$/i.exec(file)?.[1] ?? []);
  const kits = ids.filter(isSafeName).map((id): KitSummary => {
    try {
      const { title, summary, persona } = loadKit(workspace, id);
      return { id, title, summary, language: languageOf(persona.replace(/^\W*\w+:/gm, "")) };
    } catch (error) {
      return { id, title: id, summary: "", language: locale, error: toAppError(error).toWire(locale).message };
    }
  });
  return kits.sort((a, b) => Number(b.language === locale) - Number(a.language === locale));
}
