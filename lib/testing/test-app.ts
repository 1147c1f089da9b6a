import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { createAccess } from "@/lib/http/access";
import { type App, createApp } from "@/lib/server/app";
import { createHandler } from "@/lib/server/dispatch";
import { closeServer, listen, siteListener } from "@/lib/server/http-server";
import { identitiesIn } from "@/lib/server/identities";
import type { Pages } from "@/lib/server/pages";
import { visitorPages } from "@/lib/server/visitor-pages";
import { copyShipped, createSandbox, PACKAGE_ROOT, type SandboxOptions } from "./sandbox";
import { type ScriptedProvider, startScriptedProvider } from "./scripted-provider";

export interface TestApp {
  app: App;
  provider: ScriptedProvider;
  url: string;
  workspace: string;
  data: string;
  /** Over real HTTP. `json` is sent as the body, by POST unless a method is given. */
  fetch(path: string, init?: RequestInit & { json?: unknown }): Promise<Response>;
  close(): Promise<void>;
}

const NO_PAGES: Pages = { dev: false, render: async (_incoming, outgoing) => void outgoing.writeHead(404).end() };

/** The API without Next, in this process. Call it in a test or in beforeEach: it closes itself when the test ends. */
export async function startTestApp(options: SandboxOptions = {}): Promise<TestApp> {
  const provider = await startScriptedProvider();
  const sandbox = createSandbox(provider);
  const { workspace, data } = sandbox;
  const shippedDir = join(sandbox.root, "shipped");
  copyShipped(shippedDir);
  sandbox.writeFiles(options.files);
  const env = sandbox.env(options);
  const app = await createApp({ packageRoot: PACKAGE_ROOT, workspaceDir: workspace, shippedDir, dataDir: data, env });
  const access = createAccess({
    host: "127.0.0.1",
    token: env.SOULSCOPE_TOKEN,
    ...identitiesIn(app.db),
  });
  const server = await listen("127.0.0.1", 0);
  server.on(
    "request",
    siteListener({
      access,
      handler: createHandler(app, access),
      pages: NO_PAGES,
      visitorPages: visitorPages(app, access),
    }),
  );
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  async function close(): Promise<void> {
    if (!server.listening) return;
    await closeServer(server);
    await app.close();
    await provider.close();
    await sandbox.remove();
  }
  onTestFinished(close);

  return {
    app,
    provider,
    url,
    workspace,
    data,
    fetch: (path, { json, ...init } = {}) =>
      fetch(url + path, { ...(json !== undefined && { method: "POST", body: JSON.stringify(json) }), ...init }),
    close,
  };
}
