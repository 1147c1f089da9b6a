import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { installIfMissing } from "./lib/install.mjs";
import { ROOT } from "./lib/run.mjs";
import { buildAll, bundle, SERVER_BUNDLES } from "./lib/targets.mjs";

installIfMissing();
await buildAll();
const entryPoints = ["scripts/recording/first-minute.ts"];
await bundle({ ...SERVER_BUNDLES, entryPoints, outdir: "dist/recording", packages: "external" });
const script = join(ROOT, "dist", "recording", "first-minute.mjs");
process.exitCode = spawnSync(process.execPath, [script], { stdio: "inherit" }).status ?? 1;
