import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import type { Launch } from "./config";
import type { McpTool, Session } from "./session";

const PATIENCE_MS = 10_000;
const RETRY_MS = 30_000;

export type Offer = { tools: readonly McpTool[] } | { problem: Bilingual };

const STARTING: Bilingual = [
  "It is still starting. Its tools will appear once it answers.",
  "它仍在启动，响应后即可使用它的工具。",
];

/** Keeps one server connected. A turn waits for a first start and for a restart, and never for a retry. */
export class Connection {
  private session?: Session;
  private state: "new" | "starting" | "open" | "failed" | "closed" = "new";
  private problem = STARTING;
  private patience: Promise<unknown> = Promise.resolve();
  private failedAt = 0;
  private restartedAt = 0;

  constructor(
    private readonly group: string,
    readonly launch: Launch,
    private readonly workspaceDir: string,
  ) {}

  async offer(): Promise<Offer> {
    if (this.state === "open" && this.session?.ended) {
      const keepsEnding = Date.now() - this.restartedAt < RETRY_MS;
      this.restartedAt = Date.now();
      if (keepsEnding) this.fail("the connection keeps closing");
      else this.state = "new";
    }
    if (this.state === "new") {
      this.problem = STARTING;
      this.patience = Promise.race([this.start(), sleep(PATIENCE_MS, undefined, { ref: false })]);
    } else if (this.state === "failed" && Date.now() - this.failedAt >= RETRY_MS) void this.start();
    await this.patience;
    return this.state === "open" && this.session ? { tools: this.session.tools } : { problem: this.problem };
  }

  async close(): Promise<void> {
    this.state = "closed";
    await this.session?.close();
  }

  private async start(): Promise<void> {
    this.state = "starting";
    try {
      const { Session } = await import("./session");
      if (this.state !== "starting") return;
      this.session = new Session(this.group, this.launch);
      await this.session.open(this.workspaceDir);
      if (this.state === "starting") this.state = "open";
    } catch (error) {
      if (this.state === "starting") this.fail(this.session?.explain(error) ?? messageOf(error));
      void this.session?.close();
    }
  }

  private fail(reason: string): void {
    this.state = "failed";
    this.failedAt = Date.now();
    this.problem = [
      `It cannot be reached (${reason}). Check its command or address.`,
      `无法连接（${reason}）。请检查它的命令或地址。`,
    ];
  }
}
