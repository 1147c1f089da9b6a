import path from "node:path";
import { OWNER } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import { McpServers } from "@/lib/agent/mcp/servers";
import { Channels } from "@/lib/channels/channels";
import { Classroom } from "@/lib/classroom/classroom";
import { openStorage } from "@/lib/db/open";
import { settingsStore } from "@/lib/db/settings";
import { installProxies } from "@/lib/http/proxy";
import { createGuardChecker } from "@/lib/lab/checks/guards";
import { Runner } from "@/lib/lab/runner";
import { createEmbeddedModels } from "@/lib/model/embedded/manager";
import { ownerOf } from "@/lib/model/embedded/prompt-cache";
import type { EmbeddedModels } from "@/lib/model/embedded/types";
import { createModels } from "@/lib/model/models";
import { PersonaLibrary } from "@/lib/persona/library";
import { VersionHistory } from "@/lib/persona/versions";
import { Publisher } from "@/lib/publish/publisher";
import { loadConfig } from "@/lib/workspace/config";
import { Workspace } from "@/lib/workspace/workspace";
import type { AppOptions } from "./options";

/** The long-lived parts that every route and command shares. */
export interface App extends Services {
  options: AppOptions;
  models: ReturnType<typeof createModels>;
  embedded: EmbeddedModels;
  classroom: Classroom;
  runner: Runner;
  publisher: Publisher;
  channels: Channels;
  close(): Promise<void>;
}

export async function createApp(options: AppOptions): Promise<App> {
  const { env } = options;
  const workspace = Workspace.open(options.workspaceDir, options.shippedDir);
  const storage = await openStorage(options.dataDir, env.DATABASE_URL);
  const removeProxies = await installProxies(env);
  const { db, bus } = storage;
  const settings = settingsStore(db, OWNER.id);
  const mcp = new McpServers(workspace, env);
  const versions = new VersionHistory(db, OWNER.id);
  const workerPath = path.join(options.packageRoot, "dist", "model-worker.mjs");
  const embedded = createEmbeddedModels({ env, settings, dataDir: options.dataDir, workerPath });
  const guards = createGuardChecker();
  const parts: Omit<App, "runner" | "classroom" | "publisher" | "channels" | "close"> = {
    options,
    db,
    dataDir: options.dataDir,
    workspace,
    personas: new PersonaLibrary(workspace, (persona, isNew) => versions.note(persona, isNew)),
    versions,
    embedded,
    mcp,
    checkGuards: guards.check,
    models: createModels({ env, settings, embedded, defaults: async () => loadConfig(workspace).config.model }),
  };
  const runner = new Runner(parts);
  const classroom = new Classroom(parts, bus);
  const publisher = new Publisher(parts, bus, (actorIds) => embedded.forget(actorIds.map((id) => ownerOf(id))));
  const channels = new Channels(publisher, env);
  return {
    ...parts,
    runner,
    classroom,
    publisher,
    channels,
    // Only here, so that the Lab, a class and a visitor have no way to them.
    messenger: channels,
    env,
    async close() {
      classroom.close();
      await channels.close();
      publisher.close();
      await runner.close();
      await Promise.all([embedded.close(), mcp.close(), guards.close()]);
      await versions.settled();
      await Promise.all([storage.close(), removeProxies()]);
    },
  };
}
