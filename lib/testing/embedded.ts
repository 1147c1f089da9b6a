import { mkdirSync, mkdtempSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { SettingsStore } from "@/lib/db/settings";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export function memorySettings(): SettingsStore {
  const values = new Map<string, string>();
  return {
    async get(key, schema) {
      const value = values.get(key);
      return value === undefined ? undefined : schema.parse(JSON.parse(value));
    },
    async set(key, value) {
      values.set(key, JSON.stringify(value));
    },
  };
}

/** A new folder from which node-llama-cpp resolves. */
export function folderInCheckout(): string {
  const cache = path.join(ROOT, "node_modules", ".cache");
  mkdirSync(cache, { recursive: true });
  return mkdtempSync(path.join(cache, "worker-"));
}

export async function bundleWorker(folder: string): Promise<string> {
  const outfile = path.join(folder, "model-worker.mjs");
  const entryPoints = [path.join(ROOT, "lib/model/embedded/worker/main.ts")];
  await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node", external: ["node-llama-cpp"] });
  return outfile;
}

/** Runs a generator to its end. */
export async function drain<Event, Result>(generator: AsyncGenerator<Event, Result>) {
  const events: Event[] = [];
  for (let step = await generator.next(); ; step = await generator.next()) {
    if (step.done) return { events, result: step.value };
    events.push(step.value);
  }
}
