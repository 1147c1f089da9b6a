import path from "node:path";
import { Readable } from "node:stream";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import {
  CallToolResultSchema,
  type ContentBlock,
  McpError,
  type Tool as RemoteTool,
  ToolListChangedNotificationSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import type { JsonSchemaType, JsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/types.js";
import { messageOf } from "@/lib/errors";
import { readProgramOutput } from "@/lib/text/program-output";
import type { Launch } from "./config";
import { toolName } from "./names";

/** Long enough for a server that installs itself on its first start. No turn waits for all of it. */
const CONNECT_MS = 120_000;
const CALL_MS = 120_000;
const MAX_TOOLS = 100;
const MAX_DESCRIPTION = 2000;

type Args = Record<string, unknown>;

/** It fits `Tool`, and needs nothing of the turn but its signal. */
export interface McpTool {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  groups: string[];
  timeoutMs: number;
  asks(): boolean;
  parse(args: unknown): Args;
  run(args: Args, context: { signal: AbortSignal }): Promise<string>;
}

function textOf(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `${block.name}: ${block.uri}`;
  if (block.type === "resource" && "text" in block.resource) return block.resource.text;
  return `[${block.type} left out: only text can be passed on]`;
}

function compile(schema: RemoteTool["inputSchema"]): JsonSchemaValidator<Args> | null {
  try {
    return new AjvJsonSchemaValidator().getValidator(schema as JsonSchemaType);
  } catch {
    // The server still checks what this validator cannot read.
    return null;
  }
}

/** One connection to one server. Only this file loads the SDK, and it is imported on first use. */
export class Session {
  tools: McpTool[] = [];
  ended = false;
  private readonly client = new Client({ name: "soulscope", version: "1" });
  private lastWords = "";

  constructor(
    private readonly group: string,
    private readonly launch: Launch,
  ) {}

  async open(workspaceDir: string): Promise<void> {
    this.client.onclose = () => {
      this.ended = true;
    };
    this.client.setNotificationHandler(ToolListChangedNotificationSchema, () => this.listTools());
    await this.client.connect(this.transport(workspaceDir), { timeout: CONNECT_MS });
    if (this.client.getServerCapabilities()?.tools) await this.listTools();
  }

  async close(): Promise<void> {
    this.ended = true;
    await this.client.close().catch(() => undefined);
  }

  /** The error with its cause and the end of the server's log, without the values of variables. */
  explain(error: unknown): string {
    const cause = error instanceof Error && error.cause ? messageOf(error.cause) : "";
    const redact = (text: string): string =>
      this.launch.secrets.reduce((rest, secret) => (secret.length < 6 ? rest : rest.replaceAll(secret, "…")), text);
    const parts = [redact(messageOf(error)).slice(0, 500), redact(cause), redact(this.lastWords).trim().slice(-300)];
    return parts.filter(Boolean).join("; ");
  }

  private transport(workspaceDir: string): StdioClientTransport | StreamableHTTPClientTransport {
    if ("url" in this.launch) {
      const { url, headers } = this.launch;
      return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
    }
    // The SDK adds only a few harmless variables, such as PATH and HOME, to `env`.
    const { command, args, env, cwd = "" } = this.launch;
    const stdio = new StdioClientTransport({
      command,
      args,
      env,
      cwd: path.resolve(workspaceDir, cwd),
      stderr: "pipe",
    });
    if (stdio.stderr instanceof Readable) {
      readProgramOutput(stdio.stderr, (text) => {
        this.lastWords = (this.lastWords + text).slice(-4000);
      });
    }
    return stdio;
  }

  private async listTools(): Promise<void> {
    const found: RemoteTool[] = [];
    let cursor: string | undefined;
    for (let page = 0; page < MAX_TOOLS && found.length < MAX_TOOLS; page++) {
      const { tools, nextCursor } = await this.client.listTools({ cursor });
      found.push(...tools);
      cursor = nextCursor;
      if (!cursor) break;
    }
    const taken = new Set<string>();
    this.tools = found.slice(0, MAX_TOOLS).map((tool) => this.adapt(tool, toolName(this.group, tool.name, taken)));
  }

  private adapt(remote: RemoteTool, name: string): McpTool {
    const { $schema: _, ...parameters } = remote.inputSchema;
    let validate: ReturnType<typeof compile> | undefined;
    return {
      name,
      description: (remote.description ?? remote.title ?? remote.name).slice(0, MAX_DESCRIPTION).toWellFormed(),
      parameters: { properties: {}, ...parameters },
      groups: [this.group, "mcp"],
      asks: () => true,
      timeoutMs: CALL_MS,
      parse(args) {
        if (typeof args !== "object" || args === null || Array.isArray(args)) throw new Error("Expected an object.");
        validate ??= compile(parameters);
        const result = validate?.(args);
        if (result && !result.valid) throw new Error(result.errorMessage);
        return args as Args;
      },
      run: (args, { signal }) => this.call(remote.name, args, signal),
    };
  }

  private async call(name: string, args: Args, signal: AbortSignal): Promise<string> {
    // The loop aborts its signal after every call, and a finished call must not be cancelled.
    const running = new AbortController();
    const cancel = (): void => running.abort(signal.reason);
    signal.addEventListener("abort", cancel);
    const answer = await this.client
      .callTool({ name, arguments: args }, undefined, { signal: running.signal, timeout: CALL_MS })
      .catch((error: unknown) => {
        // Over HTTP, a failed request is the only sign of a lost session. The call is not repeated, as it may have run.
        if (!(error instanceof McpError) && !signal.aborted) void this.close();
        throw new Error(this.explain(error));
      })
      .finally(() => signal.removeEventListener("abort", cancel));
    const { content, structuredContent, isError } = CallToolResultSchema.parse(answer);
    const text = content.map(textOf).join("\n") || (structuredContent ? JSON.stringify(structuredContent) : "");
    if (isError) throw new Error(text);
    return text;
  }
}
