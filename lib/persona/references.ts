import { AppError } from "@/lib/errors";
import { foldKeys, isRecord, parseYaml, type YamlPath } from "@/lib/text/yaml";
import { foldName } from "@/lib/workspace/files";
import type { Workspace } from "@/lib/workspace/workspace";
import { toYaml } from "./yaml-entry";

const FOLDERS = ["teams", "suites"];

/** A suite names its persona at the top, and a team under each member. */
function pathsNaming(id: string, value: unknown): YamlPath[] {
  const names = (holder: unknown): boolean => {
    const fields = foldKeys(holder, 1);
    return isRecord(fields) && "persona" in fields && foldName(String(fields.persona)) === foldName(id);
  };
  const file = foldKeys(value, 1);
  const members: unknown[] = isRecord(file) && Array.isArray(file.members) ? file.members : [];
  return [
    ...(names(file) ? [["persona"]] : []),
    ...members.flatMap((member, at) => (names(member) ? [["members", at, "persona"]] : [])),
  ];
}

/** Changes the id where it names a persona, and nothing else in the text. */
export function withPersonaRenamed(yaml: string, from: string, to: string): string {
  // Parsing a large suite takes time.
  const parsed = foldName(yaml).includes(foldName(from)) && parseYaml(yaml);
  if (!parsed || "problem" in parsed) return yaml;
  const wanted = new Set(pathsNaming(from, parsed.value).map((path) => parsed.lineOf(path) - 1));
  const value = /(\bpersona["']?\s*[:：]\s*)("[^"]*"|'[^']*'|[^\s,}#](?:[^,}#]*[^\s,}#])?)/gi;
  const rename = (whole: string, key: string, id: string): string =>
    foldName(id.replace(/^["']|["']$/g, "")) !== foldName(from)
      ? whole
      : key + (/^["']/.test(id) ? `"${to}"` : toYaml(to));
  return yaml
    .split("\n")
    .map((line, at) => (wanted.has(at) ? line.replace(value, rename) : line))
    .join("\n");
}

/** The teams and suites that name a persona, each with its text after the rename. */
export function referencesTo(workspace: Workspace, from: string, to: string): [file: string, text: string][] {
  const files = FOLDERS.flatMap((folder) => workspace.list(folder).map((name) => `${folder}/${name}`));
  return files.flatMap((file): [string, string][] => {
    try {
      const text = /\.ya?ml$/i.test(file) && workspace.read(file)?.text;
      const renamed = text && withPersonaRenamed(text, from, to);
      return renamed && renamed !== text ? [[file, renamed]] : [];
    } catch (error) {
      // A file that cannot be read is reported where it is listed.
      if (error instanceof AppError) return [];
      throw error;
    }
  });
}
