import fs from "node:fs";
import path from "node:path";
import { decodeText } from "@/lib/text/decode";
import { foldName, listNames, readText, staysInside } from "@/lib/workspace/files";
import type { Skill } from "./catalogue";

const MAX_FILES = 200;
const MAX_DEPTH = 4;
const SMALL_FILE_BYTES = 4096;
/** Under the limit of a tool's result, so that no file pushes part of the body out. */
const INLINE_CHARACTERS = 16_000;

/** Relative paths. Hidden files and links that lead out are not among them. */
function filesBeside({ folder }: Skill): string[] {
  const found: string[] = [];
  const walk = (parts: string[]): void => {
    for (const name of listNames(path.join(folder, ...parts)).sort()) {
      const [file, relative] = [path.join(folder, ...parts, name), [...parts, name].join("/")];
      if (found.length >= MAX_FILES) return;
      if (name === "node_modules" || foldName(relative) === "skill.md" || !staysInside(folder, file)) continue;
      if (fs.statSync(file).isFile()) found.push(relative);
      else if (parts.length < MAX_DEPTH && fs.lstatSync(file).isDirectory()) walk([...parts, name]);
    }
  };
  walk([]);
  return found;
}

/** Tags mark where a skill ends, since its body has headings of its own. */
export function wrapSkill({ name, folder }: Skill, body: string): string {
  return `<skill name="${name}" folder="${folder}">\n${body}\n</skill>`;
}

export function skillWithFiles(skill: Skill): string {
  let room = INLINE_CHARACTERS - skill.body.length;
  const files = filesBeside(skill).map((relative) => {
    const file = path.join(skill.folder, relative);
    const text = fs.statSync(file).size <= Math.min(SMALL_FILE_BYTES, room) ? decodeText(fs.readFileSync(file)) : null;
    if (text === null) return `<file path="${relative}" omitted />`;
    room -= text.length;
    return `<file path="${relative}">\n${text.trimEnd()}\n</file>`;
  });
  return [wrapSkill(skill, skill.body), ...files].join("\n");
}

/** The name only picks from the folder's own list, so no spelling of it leads elsewhere. */
export function readSkillFile(skill: Skill, name: string): string {
  const files = filesBeside(skill);
  const wanted = foldName(path.posix.normalize(name.replaceAll("\\", "/")));
  if (wanted === "skill.md") return wrapSkill(skill, skill.body);
  const found = files.find((file) => foldName(file) === wanted);
  if (found) return readText(path.join(skill.folder, found));
  throw new Error(`the skill "${skill.name}" has no file "${name}". Its files: ${files.join(", ") || "none"}`);
}
