import { toAppError } from "@/lib/errors";
import type { ToolDefinition } from "@/lib/prompt/messages";
import { type Grants, grantChain, type TurnContext } from "./context";
import { stopIfChanged } from "./frozen";
import { TOOL_SOURCES } from "./tools";
import type { Permission, Tool } from "./tools/tool";

function grantOf(grants: Grants, { name, groups = [], implied, byNameOnly }: Tool): Permission | "default" {
  const named = [name, ...groups].map((key) => key.toLowerCase()).find((key) => Object.hasOwn(grants, key));
  return (named && grants[named]) || (implied ? "default" : (!byNameOnly && grants.all) || "deny");
}

/** What each persona in the chain says. */
function grantsOf(context: TurnContext, tool: Tool): (Permission | "default")[] {
  const { services, input, persona } = context;
  const mayHave =
    services.release?.tools.includes(tool.name) ?? (tool.roles ?? ["owner", "api"]).includes(input.actor.role);
  const allowed = mayHave && !(tool.delegates && input.workingFor);
  if (!allowed || !persona) return ["deny"];
  return grantChain(context).map((grants) => grantOf(grants, tool));
}

/** The strictest word wins, so that delegating never gains a power. */
export function permissionFor(context: TurnContext, tool: Tool, args: unknown): Permission {
  const permissions = grantsOf(context, tool).map((grant) => {
    if (grant !== "default") return grant;
    return tool.asks?.(args, context) || tool.overwrites?.(args, context) ? "ask" : "allow";
  });
  return (["deny", "ask"] as const).find((strict) => permissions.includes(strict)) ?? "allow";
}

/** The tools that this persona has now. One that is denied is not shown to the model at all. */
export async function openToolbox(context: TurnContext): Promise<Tool[]> {
  const { persona, input } = context;
  if (!persona || input.callerTools?.length) return [];
  const { tools, skills, teams } = persona.settings;
  if (Object.keys(tools).length + skills.length + teams.length === 0) return [];
  const offered = TOOL_SOURCES.map(async (source) => {
    try {
      return await source(context);
    } catch (error) {
      stopIfChanged(error);
      context.problems.push(toAppError(error).text);
      return [];
    }
  });
  return (await Promise.all(offered)).flat().filter((tool) => !grantsOf(context, tool).includes("deny"));
}

export function toDefinition({ name, description, parameters }: Tool): ToolDefinition {
  return { type: "function", function: { name, description, parameters } };
}
