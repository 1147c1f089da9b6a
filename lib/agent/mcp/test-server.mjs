// A real MCP server for the tests. With the argument "stdio" it runs as a program.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

/** @param {unknown} value */
const answer = (value) => ({ content: [{ type: /** @type {const} */ ("text"), text: JSON.stringify(value) }] });

export function createTestServer() {
  const server = new McpServer({ name: "test", version: "1" });
  server.registerTool("math.add", { inputSchema: { a: z.number(), b: z.number() } }, ({ a, b }) => answer(a + b));
  server.registerTool("about", {}, () => answer({ pid: process.pid, env: process.env }));
  if (process.argv[2] === "stdio") server.registerTool("crash", {}, () => process.exit(1));
  return server;
}

if (process.argv[2] === "stdio") await createTestServer().connect(new StdioServerTransport());
