import { type Grants, grantChain } from "../context";
import type { ToolSource } from "../tools/tool";
import { MCP_FILE } from "./config";

/** Whether any tool in a group could be granted. A server's tools are unknown until it runs. */
function couldGrant(grants: Grants, group: string): boolean {
  const key = group.toLowerCase();
  const namesOne = Object.entries(grants).some(([name, grant]) => name.startsWith(`${key}__`) && grant !== "deny");
  return namesOne || (grants[key] ?? grants.mcp ?? grants.all ?? "deny") !== "deny";
}

export const mcpTools: ToolSource = async (context) => {
  const { services, input, persona, problems } = context;
  const { mcp } = services;
  if (!persona || input.actor.role === "student") return [];
  const chain = grantChain(context);
  const isWanted = (group: string): boolean => chain.every((grants) => couldGrant(grants, group));
  if (!isWanted("mcp")) return [];
  const wanted = mcp.entries().filter(({ group }) => isWanted(group));
  const offers = await Promise.all(wanted.map(async (entry) => ({ name: entry.name, ...(await mcp.offer(entry)) })));
  return offers.flatMap((offer) => {
    if ("tools" in offer) return offer.tools;
    const [english, chinese] = offer.problem;
    problems.push([
      `Sent without the server "${offer.name}" of ${MCP_FILE}. ${english}`,
      `本次没有使用 ${MCP_FILE} 中的服务器“${offer.name}”。${chinese}`,
    ]);
    return [];
  });
};
