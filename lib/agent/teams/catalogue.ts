import { AppError, toAppError } from "@/lib/errors";
import { splitReference } from "@/lib/persona/reference";
import type { Bilingual } from "@/lib/text/locale";
import { formatVersion, z } from "@/lib/text/schema";
import { foldKeys, isRecord, locateProblem, parseYaml, type YamlPath } from "@/lib/text/yaml";
import { foldName } from "@/lib/workspace/files";
import type { TurnContext } from "../context";
import type { Services } from "../input";
import { type Shelved, shelfOf } from "../shelf";
import { findFlaw, type Team, teamShape } from "./team";

const fileSchema = z.strictObject({
  version: formatVersion.default(1),
  description: z.string().default(""),
  ...teamShape,
});

export interface TeamFile extends Team {
  name: string;
  description: string;
}

/** A broken file is listed too, with what is wrong. */
export type ListedTeam = { name: string; file: string } & ({ team: TeamFile } | { problem: Bilingual });

/** One need may be written without its brackets, and keys in any case. */
function tidy(value: unknown): unknown {
  const team = foldKeys(value, 1);
  if (!isRecord(team) || !Array.isArray(team.members)) return team;
  const members = team.members.map((entry) => foldKeys(entry, 1));
  return {
    ...team,
    members: members.map((member) =>
      isRecord(member) && member.needs ? { ...member, needs: [member.needs].flat() } : member,
    ),
  };
}

export function parseTeam(text: string, file: string, personaIds: readonly string[]): Team & { description: string } {
  const parsed = parseYaml(text);
  if ("problem" in parsed) throw new AppError("bad_team", 422, locateProblem(file, parsed.problem));
  const refuse = (path: YamlPath, reason: Bilingual): AppError =>
    new AppError("bad_team", 422, locateProblem(file, { line: parsed.lineOf(path), text: reason }));

  const { data: team, error } = fileSchema.safeParse(tidy(parsed.value));
  if (!team) {
    const [issue] = error.issues;
    const path = [...(issue?.path ?? []), ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
    throw refuse(path, [
      `correct "${path.join(".")}" (${issue?.message})`,
      `请更正“${path.join(".")}”（${issue?.message}）`,
    ]);
  }
  const flaw = findFlaw(team);
  if (flaw) throw refuse(["members", flaw.at], flaw.text);
  for (const [at, { persona }] of team.members.entries()) {
    if (!persona) continue;
    // Whether the version exists, or the persona is published, is found when the member runs.
    const names = [persona, splitReference(persona)?.id ?? persona].map(foldName);
    if (personaIds.some((id) => names.includes(foldName(id)))) continue;
    throw refuse(
      ["members", at],
      [`there is no persona "${persona}"; correct the id`, `没有“${persona}”这个人设，请更正 id`],
    );
  }
  return team;
}

export function listTeams({ workspace, personas }: Services): ListedTeam[] {
  const personaIds = personas.ids();
  return workspace.list("teams").flatMap((entry): ListedTeam[] => {
    const [name, file] = [/^(.+)\.ya?ml$/i.exec(entry)?.[1], `teams/${entry}`];
    if (!name) return [];
    try {
      return [{ name, file, team: { name, ...parseTeam(workspace.read(file)?.text ?? "", file, personaIds) } }];
    } catch (error) {
      return [{ name, file, problem: toAppError(error).text }];
    }
  });
}

export function teamShelf(services: Services): Promise<Shelved<ListedTeam>[]> {
  return shelfOf(services, "teams", listTeams);
}

/** The teams that the persona's front matter names. One that is broken or absent is reported. */
export async function teamsOf({ services, persona, problems }: TurnContext): Promise<TeamFile[]> {
  const wanted = persona?.settings.teams.map(foldName) ?? [];
  if (wanted.length === 0) return [];
  const all = await teamShelf(services);
  for (const name of wanted.filter((name) => name !== "all" && !all.some((listed) => foldName(listed.name) === name))) {
    problems.push([
      `There is no teams/${name}.yaml. Correct "teams" in the persona.`,
      `没有 teams/${name}.yaml。请更正人设中的“teams”。`,
    ]);
  }
  return all.flatMap(({ name, on, open }) => {
    if (!on || !(wanted.includes("all") || wanted.includes(foldName(name)))) return [];
    const listed = open();
    if ("problem" in listed) problems.push(listed.problem);
    return "team" in listed ? listed.team : [];
  });
}
