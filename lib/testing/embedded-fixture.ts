import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { type Catalogue, type ModelSpec, modelPath } from "@/lib/model/embedded/catalogue";
import { createEmbeddedModels, type EmbeddedOptions } from "@/lib/model/embedded/manager";
import type { EmbeddedModels } from "@/lib/model/embedded/types";
import { drain, memorySettings } from "./embedded";
import { sha256, startHub } from "./hub-stand-in";

export const DEFAULT_FILE = "test/default/model.gguf";
export const fakeGguf = (text = ""): Buffer => Buffer.concat([Buffer.from(`GGUF${text}`), randomBytes(200_000)]);

export async function start(models: EmbeddedModels, id?: string, signal = new AbortController().signal) {
  return (await drain(models.start(id, signal))).result;
}

/** A manager with a small catalogue, a stand-in hub and a stand-in process, all removed when the test ends. */
export async function embeddedFixture(overrides: Record<string, Buffer> = {}) {
  const files: Record<string, Buffer> = {};
  const spec = (role: keyof Catalogue): ModelSpec => {
    const id = `test/${role}`;
    const bytes = overrides[`${id}/model.gguf`] ?? fakeGguf();
    files[`${id}/model.gguf`] = bytes;
    const weights = { name: "model.gguf", bytes: bytes.length, sha256: sha256(bytes) };
    return { id, name: role, role, maxTokens: 100, source: { repository: id, revision: "abc", weights } };
  };
  const catalogue = {
    default: spec("default"),
    better: spec("better"),
    fallback: spec("fallback"),
    tiny: spec("tiny"),
  };
  const hub = await startHub(Object.assign(files, overrides));
  const folder = await mkdtemp(path.join(tmpdir(), "models 模型 "));
  const settings = memorySettings();
  const workerPath = fileURLToPath(new URL("worker-stand-in.mjs", import.meta.url));
  const opened: EmbeddedModels[] = [];

  function open({ env, ...options }: Partial<EmbeddedOptions> = {}): EmbeddedModels {
    const defaults = { HF_ENDPOINT: `${hub.url}/`, SOULSCOPE_MODELS: folder };
    const models = createEmbeddedModels({
      settings,
      dataDir: folder,
      workerPath,
      catalogue,
      ...options,
      env: { ...defaults, ...env },
    });
    opened.push(models);
    return models;
  }
  onTestFinished(async () => {
    await Promise.all(opened.map((models) => models.close()));
    await hub.close();
    await rm(folder, { recursive: true });
  });
  return {
    models: open(),
    open,
    settings,
    hub,
    files,
    folder,
    catalogue,
    target: modelPath(catalogue.default, folder),
  };
}
