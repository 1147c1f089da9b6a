import path from "node:path";
import { toAppError } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import type { Workspace } from "@/lib/workspace/workspace";
import { isOutsiders, type TurnContext } from "../context";
import type { Services } from "../input";
import { type Label, type Shelved, shelfOf } from "../shelf";
import { parseSkill, type SkillText } from "./format";

export interface Skill extends SkillText {
  /** Its folder's name, which no other skill can have. */
  name: string;
  /** The absolute path. */
  folder: string;
}

/** A broken skill is listed too, with what is wrong. */
export type ListedSkill = { name: string; file: string } & ({ skill: Skill } | { problem: Bilingual });

type Reads = Map<string, { text: string; listed: ListedSkill }>;
const lastReads = new WeakMap<Workspace, Reads>();

/** Reads every file on every call, and parses only those whose text has changed. */
export function listSkills({ workspace }: Pick<Services, "workspace">): ListedSkill[] {
  const [before, now]: [Reads | undefined, Reads] = [lastReads.get(workspace), new Map()];
  lastReads.set(workspace, now);
  return workspace.list("skills").flatMap((name): ListedSkill[] => {
    const file = `skills/${name}/SKILL.md`;
    const broken = (error: unknown): ListedSkill => ({ name, file, problem: toAppError(error).text });
    const parse = (text: string, folder: string): ListedSkill => {
      try {
        return { name, file, skill: { ...parseSkill(text, file), name, folder } };
      } catch (error) {
        return broken(error);
      }
    };
    try {
      const found = workspace.list(`skills/${name}`).length > 0 && workspace.read(file);
      if (!found) return [];
      const known = before?.get(found.path);
      const listed = known?.text === found.text ? known.listed : parse(found.text, path.resolve(found.path, ".."));
      now.set(found.path, { text: found.text, listed });
      return [listed];
    } catch (error) {
      return [broken(error)];
    }
  });
}

/** By its folder's name, or else by the name in its front matter. */
export function findSkill<T extends Label>(skills: readonly T[], name: string): T | undefined {
  const wanted = foldName(name);
  return (
    skills.find((label) => foldName(label.name) === wanted) ??
    skills.find(({ alias }) => alias !== undefined && foldName(alias) === wanted)
  );
}

export function skillShelf(services: Services): Promise<Shelved<ListedSkill>[]> {
  return shelfOf(services, "skills", listSkills, (listed) => ("skill" in listed ? listed.skill.alias : undefined));
}

/** The skills that the persona's front matter names. One that is broken or absent is reported. */
export async function skillsOf({ services, input, persona, problems }: TurnContext): Promise<Skill[]> {
  const wanted = persona?.settings.skills ?? [];
  if (wanted.length === 0 || isOutsiders({ services, input })) return [];
  const all = await skillShelf(services);
  const named = wanted.map((name) => findSkill(all, name));
  for (const name of wanted.filter((name, at) => name !== "all" && !named[at])) {
    problems.push([
      `There is no skills/${name}/SKILL.md. Correct "skills" in the persona.`,
      `没有 skills/${name}/SKILL.md。请更正人设中的“skills”。`,
    ]);
  }
  return all.flatMap((label) => {
    if (!label.on || !(wanted.includes("all") || named.includes(label))) return [];
    const listed = label.open();
    if ("problem" in listed) problems.push(listed.problem);
    return "skill" in listed ? listed.skill : [];
  });
}
