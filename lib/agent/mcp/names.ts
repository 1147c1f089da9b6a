import { createHash } from "node:crypto";

/** The longest tool name that every provider accepts. */
const MAX_NAME = 64;
const MAX_SERVER = 24;

/** A hash tells apart the names that lose too much to be told apart otherwise. */
function safe(name: string, limit: number, marked = false): string {
  const plain = name.replace(/[^A-Za-z0-9-]+/g, "_").replace(/^_|_$/g, "");
  if (plain && plain.length <= limit && !marked && /^\p{ASCII}+$/u.test(name)) return plain;
  const hash = createHash("sha256").update(name).digest("hex").slice(0, 6);
  return [plain.slice(0, limit - 7).replace(/_$/, ""), hash].filter(Boolean).join("_");
}

export function groupName(server: string): string {
  return `mcp__${safe(server, MAX_SERVER)}`;
}

/** Adds the name to `taken`, in lower case, since that is how personas grant it. */
export function toolName(group: string, tool: string, taken: Set<string>): string {
  const build = (marked: boolean): string => `${group}__${safe(tool, MAX_NAME - group.length - 2, marked)}`;
  const name = build(taken.has(build(false).toLowerCase()));
  taken.add(name.toLowerCase());
  return name;
}
