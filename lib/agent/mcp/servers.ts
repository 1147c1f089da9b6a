import { isDeepStrictEqual } from "node:util";
import type { Workspace } from "@/lib/workspace/workspace";
import { MCP_FILE, parseServers, type ServerEntry, type Variables } from "./config";
import { Connection, type Offer } from "./connection";

/** The app's connections, kept in step with the workspace's mcp.json. */
export class McpServers {
  private readonly connections = new Map<string, Connection>();
  private readonly closing = new Set<Promise<void>>();
  private closed = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly variables: Variables,
  ) {}

  /** Reads the file, and closes the servers whose entries have changed or gone. It starts none. */
  entries(): ServerEntry[] {
    const text = this.closed ? "" : (this.workspace.read(MCP_FILE)?.text ?? "");
    const entries = parseServers(text, { workspaceFolder: this.workspace.dir, ...this.variables });
    for (const [name, { launch }] of this.connections) {
      const entry = entries.find((each) => each.name === name);
      if (!(entry && "launch" in entry && isDeepStrictEqual(entry.launch, launch))) this.drop(name);
    }
    return entries;
  }

  async offer(entry: ServerEntry): Promise<Offer> {
    if ("problem" in entry) return entry;
    const connection =
      this.connections.get(entry.name) ?? new Connection(entry.group, entry.launch, this.workspace.dir);
    this.connections.set(entry.name, connection);
    return connection.offer();
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const name of this.connections.keys()) this.drop(name);
    await Promise.all(this.closing);
  }

  private drop(name: string): void {
    const closing = this.connections.get(name)?.close();
    this.connections.delete(name);
    if (!closing) return;
    this.closing.add(closing);
    void closing.then(() => this.closing.delete(closing));
  }
}
