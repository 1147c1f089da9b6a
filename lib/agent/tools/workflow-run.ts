import { z } from "zod";
import { foldName } from "@/lib/workspace/files";
import { type TeamFile, teamsOf } from "../teams/catalogue";
import { runTeam } from "../teams/run";
import { findFlaw, type Team, teamShape } from "../teams/team";
import { defineTool, type Tool, type ToolSource } from "./tool";

const schema = z.object({
  team: z.string().describe('A listed team, or a new name if you give "members"'),
  goal: z.string().min(1).describe("The whole task with its material; members see nothing else"),
  mode: teamShape.mode.optional(),
  revise: teamShape.revise,
  members: teamShape.members.optional(),
});

function choose(
  { team: name, mode = "council", revise, members }: z.infer<typeof schema>,
  teams: readonly TeamFile[],
): Team {
  if (members) {
    const flaw = findFlaw({ mode, members });
    if (flaw) throw new Error(flaw.text[0]);
    return { mode, revise, members };
  }
  const named = teams.find((team) => foldName(team.name) === foldName(name.replace(/^@/, "")));
  if (named) return named;
  throw new Error(
    `there is no team "${name}". Give "members", or name one of: ${teams.map((team) => team.name).join(", ")}`,
  );
}

export function workflowTool(teams: readonly TeamFile[]): Tool {
  return defineTool({
    name: "workflow_run",
    description: "Run a team of agents on a goal and get their outputs. Then write the closing answer yourself.",
    schema,
    implied: teams.length > 0,
    delegates: true,
    timeoutMs: 30 * 60_000,
    run: (args, context) => runTeam(choose(args, teams), args.goal, context),
  });
}

export const workflowRun: ToolSource = async (context) => [workflowTool(await teamsOf(context))];
