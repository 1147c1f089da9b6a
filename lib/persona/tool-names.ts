/** What a persona's `tools` can name without an MCP server of its own. `mcp` stands for all of those. */
export const TOOL_NAMES = [
  "get_current_time",
  "read_file",
  "list_files",
  "write_file",
  "edit_file",
  "exec",
  "memory",
  "load_skill",
  "todo",
  "spawn",
  "workflow_run",
  "mcp",
] as const;

export const GRANTS = ["default", "allow", "ask", "deny"] as const;
export type Grant = (typeof GRANTS)[number];
