import path from "node:path";
import { toAppError } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import type { Workspace } from "@/lib/workspace/workspace";
import type { TurnContext } from "../context";
import type { Services } from "../input";
import { switchedOff } from "../switches";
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
export function findSkill(skills: readonly ListedSkill[], name: string): ListedSkill | undefined {
  const wanted = foldName(name);
  return (
    skills.find((listed) => foldName(listed.name) === wanted) ??
    skills.find((listed) => "skill" in listed && foldName(listed.skill.alias) === wanted)
  );
}

export async function enabledSkills(services: Services): Promise<ListedSkill[]> {
  const off = await switchedOff(services, "skills");
  return listSkills(services).filter(({ name }) => !off.has(foldName(name)));
}

/** The skills that the persona's front matter names. One that is broken or absent is reported. */
export async function skillsOf({ services, input, persona, problems }: TurnContext): Promise<Skill[]> {
  const wanted = persona?.settings.skills ?? [];
  if (wanted.length === 0 || input.actor.role === "student") return [];
  const [all, off] = [listSkills(services), await switchedOff(services, "skills")];
  const named = wanted.map((name) => findSkill(all, name));
  for (const name of wanted.filter((name, at) => name !== "all" && !named[at])) {
    problems.push([
      `There is no skills/${name}/SKILL.md. Correct "skills" in the persona.`,
      `没有 skills/${name}/SKILL.md。请更正人设中的“skills”。`,
    ]);
  }
  return all.flatMap((listed) => {
    if (off.has(foldName(listed.name)) || !(wanted.includes("all") || named.includes(listed))) return [];
    if ("problem" in listed) problems.push(listed.problem);
    return "skill" in listed ? listed.skill : [];
  });
}
