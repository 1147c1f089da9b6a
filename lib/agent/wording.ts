import path from "node:path";
import { AppError } from "@/lib/errors";
import type { SectionSource } from "@/lib/prompt/pipeline";
import type { Values } from "@/lib/prompt/template";
import { splitFrontMatter } from "@/lib/text/front-matter";
import type { Locale } from "@/lib/text/locale";
import { foldKeys, isRecord, locateProblem, parseYaml } from "@/lib/text/yaml";
import { findFile, readText } from "@/lib/workspace/files";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";
import { recall } from "./frozen";
import type { Services } from "./input";

// What the pipeline says comes from workspace files. Each reader throws an AppError that names its file.

export function readWording(workspace: Workspace, language: Locale, name: string): SectionSource {
  const source = `prompt/${language}/${name}.md`;
  const file = workspace.read(source);
  if (file) return { source, template: file.text };
  throw new AppError("wording_missing", 500, [
    `${source} is missing from the workspace. Write it, or rebuild Soulscope to get the shipped one.`,
    `工作区里缺少 ${source}。请补上该文件，或重新构建 Soulscope 以获得自带的版本。`,
  ]);
}

/** `readWording`, or what a run has kept of it. */
export function recallWording({ frozen, workspace }: Services, language: Locale, name: string): SectionSource {
  return recall(frozen, `prompt/${language}/${name}`, () => readWording(workspace, language, name));
}

/** A preset is a file whose front matter has a name, a description and traits, and whose body is the speaking style. */
export function readPersonality(
  workspace: Workspace,
  language: Locale,
  preset: string,
): { source: string; values: Values } {
  const sources = [language, language === "en" ? "zh" : "en"].map(
    (folder) => `prompt/${folder}/personalities/${preset}.md`,
  );
  for (const source of isSafeName(preset) ? sources : []) {
    const file = workspace.read(source);
    if (!file) continue;
    const { header, body } = splitFrontMatter(file.text);
    const parsed = parseYaml(`\n${header ?? ""}`);
    if ("problem" in parsed) throw new AppError("bad_personality", 422, locateProblem(source, parsed.problem));
    const fields = foldKeys(parsed.value, 1);
    const field = (key: string): string =>
      [(isRecord(fields) && fields[key]) || []].flat().join(language === "zh" ? "、" : ", ");
    return {
      source,
      values: { name: field("name"), description: field("description"), traits: field("traits"), style: body.trim() },
    };
  }
  const known = workspace.list(`prompt/${language}/personalities`).map((name) => path.parse(name).name);
  const choices = [...known, "custom"].join(", ");
  throw new AppError("bad_personality", 422, [
    `There is no personality "${preset}". Choose one of ${choices}.`,
    `没有“${preset}”这种性格。可选：${choices}。`,
  ]);
}

const RULE_FILES = ["AGENTS.md", "CLAUDE.md"];

/** The first file with text in the project folder; the shipped rules only where the workspace has neither. */
export function readProjectRules(workspace: Workspace, projectPath: string): { source: string; rules: string } {
  const folder = path.resolve(workspace.dir, projectPath);
  const files = RULE_FILES.flatMap((name) => findFile(folder, name) ?? []);
  for (const file of files) {
    const rules = readText(file).trim();
    if (rules) return { source: projectPath ? file : path.basename(file), rules };
  }
  if (files.length === 0 && projectPath) {
    throw new AppError("project_rules_missing", 422, [
      `${folder} holds no AGENTS.md or CLAUDE.md. Correct workspace.path in config.yaml.`,
      `${folder} 里没有 AGENTS.md 或 CLAUDE.md。请更正 config.yaml 的 workspace.path。`,
    ]);
  }
  return { source: "AGENTS.md", rules: (files.length === 0 && workspace.read("AGENTS.md")?.text.trim()) || "" };
}
