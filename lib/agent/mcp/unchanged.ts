import { digestOf, type Frozen, setupChanged } from "../frozen";
import { MCP_FILE, type ServerEntry } from "./config";
import type { Offer } from "./connection";

const SECRET_NAME = /key|token|secret|pass|auth|credential/i;

/**
 * What it runs or where it is. Even a digest of a weak password gives it away, and a new key makes no new server, so
 * this leaves out the values of variables and headers, a URL's login and query, and arguments named like a secret.
 */
function definitionOf(entry: ServerEntry): string {
  if ("problem" in entry) return "broken";
  const { launch } = entry;
  const bare = (text: string): string =>
    launch.secrets
      .reduce((rest, secret) => rest.replaceAll(secret, ""), text)
      .replace(/(:\/\/)(?:[^/]*@)?([^?\s]*)\S*/g, "$1$2");
  if ("url" in launch) return digestOf([bare(launch.url), Object.keys(launch.headers).sort()]);
  const args = launch.args.map((arg, at) => {
    const [before = "", name = ""] = [launch.args[at - 1], /^([^=:]*)[=:]/.exec(arg)?.[1]];
    if (/^-[^=]*$/.test(before) && SECRET_NAME.test(before)) return "";
    return SECRET_NAME.test(name) ? name : bare(arg);
  });
  return digestOf([bare(launch.command), args, bare(launch.cwd ?? ""), Object.keys(launch.env).sort()]);
}

/** Records the servers at first sight. After that, none that `isWanted` may be added, changed or removed. */
export function requireSameServers(
  frozen: Frozen | undefined,
  entries: readonly ServerEntry[],
  isWanted: (group: string) => boolean,
): void {
  if (!frozen) return;
  const now = Object.fromEntries(entries.map((one) => [one.group, { name: one.name, definition: definitionOf(one) }]));
  frozen.servers ??= now;
  for (const [group, { name }] of Object.entries({ ...now, ...frozen.servers })) {
    if (!isWanted(group) || now[group]?.definition === frozen.servers[group]?.definition) continue;
    throw setupChanged([
      `The server "${name}" in ${MCP_FILE} is not as it was when this run began.`,
      `${MCP_FILE} 中的服务器“${name}”与这次运行开始时不同。`,
    ]);
  }
}

/** Once a server has offered its tools, every later request must have the same. */
export function requireSameTools(frozen: Frozen | undefined, { name, group }: ServerEntry, offer: Offer): void {
  const recorded = frozen?.servers?.[group];
  if (!recorded) return;
  const tools =
    "tools" in offer ? digestOf(offer.tools.map((tool) => [tool.name, tool.description, tool.parameters])) : undefined;
  recorded.tools ??= tools;
  if (recorded.tools === tools) return;
  const [english, chinese] = "problem" in offer ? offer.problem : ["", ""];
  throw setupChanged([
    `The server "${name}" in ${MCP_FILE} no longer offers the tools that this run began with. ${english}`.trimEnd(),
    `${MCP_FILE} 中的服务器“${name}”提供的工具与这次运行开始时不同。${chinese}`,
  ]);
}
