import fs from "node:fs";
import path from "node:path";
import { foldName, listNames, readText, staysInside } from "@/lib/workspace/files";
import { type Frozen, recallFile, stopIfChanged } from "../frozen";
import type { Skill } from "./catalogue";

const MAX_FILES = 200;
const MAX_DEPTH = 4;
const SMALL_FILE_BYTES = 4096;
/** Under the limit of a tool's result, so that no file pushes part of the body out. */
const INLINE_CHARACTERS = 16_000;

interface SideFile {
  /** Its relative path. */
  name: string;
  bytes: number;
}

/** Hidden files and links that lead out are not among them. */
function filesBeside({ folder }: Skill): SideFile[] {
  const found: SideFile[] = [];
  const walk = (parts: string[]): void => {
    for (const name of listNames(path.join(folder, ...parts)).sort()) {
      const [file, relative] = [path.join(folder, ...parts, name), [...parts, name].join("/")];
      if (found.length >= MAX_FILES) return;
      if (name === "node_modules" || foldName(relative) === "skill.md" || !staysInside(folder, file)) continue;
      const stats = fs.statSync(file);
      if (stats.isFile()) found.push({ name: relative, bytes: stats.size });
      else if (parts.length < MAX_DEPTH && fs.lstatSync(file).isDirectory()) walk([...parts, name]);
    }
  };
  walk([]);
  return found;
}

export function filesOf(skill: Skill, frozen: Frozen | undefined): SideFile[] {
  return recallFile(frozen, `skills/${skill.name}/`, () => filesBeside(skill));
}

export function textOf(skill: Skill, name: string, frozen: Frozen | undefined): string {
  return recallFile(frozen, `skills/${skill.name}/${name}`, () => readText(path.join(skill.folder, name)));
}

/** Tags mark where a skill ends, since its body has headings of its own. */
export function wrapSkill({ name, folder }: Skill, body: string): string {
  return `<skill name="${name}" folder="${folder}">\n${body}\n</skill>`;
}

export function skillWithFiles(skill: Skill, frozen: Frozen | undefined): string {
  const readable = (name: string): string | null => {
    try {
      return textOf(skill, name, frozen);
    } catch (error) {
      stopIfChanged(error);
      return null;
    }
  };
  let room = INLINE_CHARACTERS - skill.body.length;
  const files = filesOf(skill, frozen).map(({ name, bytes }) => {
    const text = bytes <= Math.min(SMALL_FILE_BYTES, room) ? readable(name) : null;
    if (text === null) return `<file path="${name}" omitted />`;
    room -= text.length;
    return `<file path="${name}">\n${text.trimEnd()}\n</file>`;
  });
  return [wrapSkill(skill, skill.body), ...files].join("\n");
}

/** The name only picks from the folder's own list, so no spelling of it leads elsewhere. */
export function readSkillFile(skill: Skill, name: string, frozen: Frozen | undefined): string {
  const files = filesOf(skill, frozen).map((file) => file.name);
  const wanted = foldName(path.posix.normalize(name.replaceAll("\\", "/")));
  if (wanted === "skill.md") return wrapSkill(skill, skill.body);
  const found = files.find((file) => foldName(file) === wanted);
  if (found) return textOf(skill, found, frozen);
  throw new Error(`the skill "${skill.name}" has no file "${name}". Its files: ${files.join(", ") || "none"}`);
}
