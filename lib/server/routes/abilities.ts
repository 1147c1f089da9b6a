import { z } from "zod";
import { listSkills } from "@/lib/agent/skills/catalogue";
import type { SkillMode } from "@/lib/agent/skills/format";
import { type Switchable, setSwitch, switchedOff } from "@/lib/agent/switches";
import { listTeams } from "@/lib/agent/teams/catalogue";
import type { Team } from "@/lib/agent/teams/team";
import { AppError } from "@/lib/errors";
import { readJson, validate } from "@/lib/http/body";
import { inLocale } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import type { Route, RouteContext } from "../route";

export interface Ability {
  name: string;
  file: string;
  on: boolean;
  /** What starts it in a message; absent when nothing does. */
  word?: string;
  description?: string;
  mode?: SkillMode | Team["mode"];
  members?: string[];
  problem?: string;
}
export type Abilities = Record<Switchable, Ability[]>;

async function listAbilities({ app, locale }: RouteContext): Promise<Abilities> {
  const [skillsOff, teamsOff] = [await switchedOff(app, "skills"), await switchedOff(app, "teams")];
  const skills = listSkills(app).map(({ name, file, ...listed }): Ability => {
    const row = { name, file, on: !skillsOff.has(foldName(name)) };
    if ("problem" in listed) return { ...row, problem: inLocale(listed.problem, locale) };
    const { description, mode, typeable } = listed.skill;
    return { ...row, description, mode, word: typeable && !/\s/.test(name) ? `/${name}` : undefined };
  });
  const teams = listTeams(app).map(({ name, file, ...listed }): Ability => {
    const row = { name, file, on: !teamsOff.has(foldName(name)) };
    if ("problem" in listed) return { ...row, problem: inLocale(listed.problem, locale) };
    const { description, mode, members } = listed.team;
    return { ...row, description, mode, word: `@${name}`, members: members.map(({ id }) => id) };
  });
  return { skills, teams };
}

export const abilityRoutes: Route[] = [
  { method: "GET", path: "/api/abilities", access: "owner", handle: listAbilities },
  {
    method: "PUT",
    path: "/api/abilities/:kind/:name",
    access: "owner",
    async handle(context) {
      const { kind } = validate(z.object({ kind: z.enum(["skills", "teams"]) }), { kind: context.param("kind") });
      const { on } = await readJson(context.request, z.object({ on: z.boolean() }));
      const name = context.param("name");
      if (!(await listAbilities(context))[kind].some((listed) => foldName(listed.name) === foldName(name))) {
        throw new AppError("not_found", 404, [
          `There is no ${kind}/${name}. Reload the list.`,
          `没有 ${kind}/${name}。请刷新列表。`,
        ]);
      }
      await setSwitch(context.app, kind, name, on);
      return listAbilities(context);
    },
  },
];
