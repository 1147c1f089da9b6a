// Next reloads the pages itself; the server is bundled again and restarted when its code changes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { installIfMissing } from "./lib/install.mjs";
import { ROOT } from "./lib/run.mjs";
import { buildDiagrams, buildReaders, buildShipped, buildVisitorPage, SERVER_BUNDLES } from "./lib/targets.mjs";

installIfMissing();
buildShipped();
await buildReaders();
await buildDiagrams();
await buildVisitorPage();
// The bundles are about to change behind the stamp's back.
await rm(join(ROOT, "dist", "stamps", "server.json"), { force: true });

/** @type {import("node:child_process").ChildProcess | undefined} */
let server;

async function stop() {
  if (server?.kill()) await once(server, "exit");
}

/** @param {import("esbuild").BuildResult} result */
async function restart({ errors }) {
  if (errors.length > 0) return;
  await stop();
  server = spawn(process.execPath, [join(ROOT, "dist", "cli.mjs"), ...process.argv.slice(2)], {
    stdio: "inherit",
    env: { ...process.env, SOULSCOPE_DEV: "1" },
  });
}

const { context } = await import("esbuild");
const watcher = await context({
  ...SERVER_BUNDLES,
  plugins: [{ name: "restart", setup: (build) => build.onEnd(restart) }],
});
await watcher.watch();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop().then(() => process.exit(0)));
