import { type App, createApp } from "@/lib/server/app";
import { createSandbox, PACKAGE_ROOT } from "@/lib/testing/sandbox";
import { startScriptedProvider } from "@/lib/testing/scripted-provider";
import { getTinyModel, TINY_MODEL_ID } from "@/lib/testing/tiny-model";

export const TINY_ENV = { SOULSCOPE_EMBEDDED_MODEL: TINY_MODEL_ID, SOULSCOPE_MODELS: process.env.SOULSCOPE_MODELS };

/** Runs `work` on an app with the shipped workspace and the real tiny model, or says that it cannot. `instead` names another model. */
export async function onTinyModel(work: (app: App) => Promise<void>, instead?: string): Promise<void> {
  if (!instead && !(await getTinyModel("a benchmark on the real tiny model")).file) return;
  const provider = await startScriptedProvider();
  const { workspace, data, remove } = createSandbox(provider);
  const app = await createApp({
    packageRoot: PACKAGE_ROOT,
    workspaceDir: workspace,
    shippedDir: workspace,
    dataDir: data,
    env: { ...TINY_ENV, SOULSCOPE_EMBEDDED_MODEL: instead || TINY_MODEL_ID },
  });
  try {
    await work(app);
  } finally {
    await Promise.all([app.close(), provider.close()]);
    remove();
  }
}
