import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { shippedFiles } from "../../scripts/lib/shipped.mjs";
import { removeTree } from "../workspace/tree";
import { SCRIPTED_MODEL, type ScriptedProvider } from "./scripted-provider";

export const PACKAGE_ROOT = resolve(fileURLToPath(new URL("../..", import.meta.url)));

export interface SandboxOptions {
  /** Laid over the defaults; undefined unsets one. */
  env?: Record<string, string | undefined>;
  /** Workspace files by relative path, laid over the shipped ones; null removes one. */
  files?: Record<string, string | Uint8Array | null>;
  /** False leaves OPENAI_* unset, so that the settings page or the embedded model decides. */
  useProvider?: boolean;
}

export interface Sandbox {
  root: string;
  workspace: string;
  data: string;
  writeFiles(files: SandboxOptions["files"]): void;
  env(options: SandboxOptions): Record<string, string | undefined>;
  remove(): Promise<void>;
}

let shipped: Map<string, Buffer> | undefined;

/** Into a new folder. Git is asked once for all the tests of a process. */
export function copyShipped(target: string): void {
  shipped ??= shippedFiles(PACKAGE_ROOT);
  for (const folder of new Set([...shipped.keys()].map(dirname))) mkdirSync(join(target, folder), { recursive: true });
  for (const [name, content] of shipped) writeFileSync(join(target, name), content);
}

/** Temporary folders and an environment that owe nothing to the developer's own settings or persona edits. */
export function createSandbox(provider: ScriptedProvider): Sandbox {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "soulscope-test-")));
  const workspace = join(root, "workspace");
  copyShipped(workspace);
  return {
    root,
    workspace,
    data: join(root, "data"),
    writeFiles(files = {}) {
      for (const [name, content] of Object.entries(files)) {
        const path = join(workspace, name);
        mkdirSync(dirname(path), { recursive: true });
        if (content === null) removeTree(path);
        else writeFileSync(path, content);
      }
    },
    env: ({ env, useProvider = true }) => ({
      SOULSCOPE_MODELS: join(root, "models"),
      // A hub that has nothing, so that no test downloads a model by accident.
      HF_ENDPOINT: new URL(provider.baseUrl).origin,
      ...(useProvider && {
        OPENAI_BASE_URL: provider.baseUrl,
        OPENAI_API_KEY: "sk-test",
        OPENAI_MODEL: SCRIPTED_MODEL,
      }),
      ...env,
    }),
    remove: () => rm(root, { recursive: true, force: true, maxRetries: 3 }),
  };
}
