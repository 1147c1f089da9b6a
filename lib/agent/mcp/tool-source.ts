import { toAppError } from "@/lib/errors";
import { type Grants, grantChain, isOutsiders } from "../context";
import type { ToolSource } from "../tools/tool";
import { MCP_FILE, type ServerEntry } from "./config";
import { requireSameServers, requireSameTools } from "./unchanged";

/** Whether any tool in a group could be granted. A server's tools are unknown until it runs. */
function couldGrant(grants: Grants, group: string): boolean {
  const key = group.toLowerCase();
  const namesOne = Object.entries(grants).some(([name, grant]) => name.startsWith(`${key}__`) && grant !== "deny");
  return namesOne || (grants[key] ?? grants.mcp ?? grants.all ?? "deny") !== "deny";
}

export const mcpTools: ToolSource = async (context) => {
  const { services, persona, problems } = context;
  const { mcp, frozen } = services;
  if (!persona || isOutsiders(context)) return [];
  const chain = grantChain(context);
  const isWanted = (group: string): boolean => chain.every((grants) => couldGrant(grants, group));
  if (!isWanted("mcp")) return [];
  let entries: ServerEntry[] = [];
  try {
    entries = mcp.entries();
  } catch (error) {
    problems.push(toAppError(error).text);
  }
  requireSameServers(frozen, entries, isWanted);
  const wanted = entries.filter(({ group }) => isWanted(group));
  const offers = await Promise.all(
    wanted.map(async (entry) => {
      const offer = await mcp.offer(entry);
      requireSameTools(frozen, entry, offer);
      return { name: entry.name, ...offer };
    }),
  );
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
