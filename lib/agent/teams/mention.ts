import { AppError } from "@/lib/errors";
import { withFilesInText, withoutPictures } from "@/lib/prompt/attachments";
import type { ToolCall } from "@/lib/prompt/messages";
import { foldName } from "@/lib/workspace/files";
import { isOutsiders, type TurnContext } from "../context";
import { emitting } from "../emitting";
import type { TurnEvent } from "../events";
import { type Batch, runApproved } from "../run-calls";
import { workflowTool } from "../tools/workflow-run";
import { type TeamFile, teamShelf } from "./catalogue";

const MENTION = /(?<![\w@＠./])[@＠]/g;

/** Not in code, where @ starts a decorator, and not in an e-mail address. The longest name wins. */
export async function mentionedTeam(
  { services, input, persona }: TurnContext,
  question: string,
): Promise<TeamFile | undefined> {
  const mayStart = !input.exact && !input.workingFor && !isOutsiders({ services, input });
  if (!mayStart || persona?.settings.tools.workflow_run === "deny" || !/[@＠]/.test(question)) return undefined;
  const prose = question.replace(/```[\s\S]*?(```|$)|`[^`\n]*`/g, " ");
  const teams = (await teamShelf(services)).filter(({ on }) => on).sort((a, b) => b.name.length - a.name.length);
  for (const { index } of prose.matchAll(MENTION)) {
    const rest = foldName(prose.slice(index + 1, index + 100));
    const found = teams
      .find(({ name }) => rest.startsWith(foldName(name)) && !/^[\w-]/.test(rest.slice(name.length)))
      ?.open();
    if (found && "problem" in found) throw new AppError("bad_team", 422, found.problem);
    if (found) return found.team;
  }
  return undefined;
}

/**
 * Runs the team that the question mentions, if any, and gives its outputs. They reach the persona as text and not
 * as a tool's result, so that this works on a model that cannot call tools.
 */
export async function* runMentionedTeam(
  scope: Pick<Batch, "context" | "signal" | "runTurn" | "contextTokens">,
): AsyncGenerator<TurnEvent, string | undefined> {
  const last = scope.context.input.messages.findLast(({ role }) => role !== "system");
  const team = last?.role === "user" && (await mentionedTeam(scope.context, last.content));
  if (!team) return undefined;
  const args = { team: team.name, goal: withoutPictures(withFilesInText(last)).content };
  const call: ToolCall = {
    id: "mention",
    type: "function",
    function: { name: "workflow_run", arguments: JSON.stringify(args) },
  };
  yield { type: "tool_call", call, byCode: true };
  const result = yield* emitting<TurnEvent, { content: string }>((emit) =>
    runApproved({ ...scope, emit }, call, { tool: workflowTool([team]), args }),
  );
  return result.content;
}
