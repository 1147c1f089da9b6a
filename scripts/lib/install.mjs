import { existsSync } from "node:fs";
import { join } from "node:path";
import { requireNode } from "../../bin/node-version.mjs";
import { fail, ROOT, readJson, runNpm } from "./run.mjs";

function isInstalled() {
  // npm writes this record last, so an install that was cut short has none.
  const installed = readJson("node_modules/.package-lock.json")?.packages ?? {};
  return Object.entries(readJson("package-lock.json").packages).every(
    ([path, { version, optional, devOptional }]) =>
      !path || optional || devOptional || (installed[path]?.version === version && existsSync(join(ROOT, path))),
  );
}

export function installIfMissing() {
  requireNode();
  if (isInstalled()) return;
  console.log("Installing dependencies…");
  const args = ["ci", "--include=dev", "--global=false", "--no-audit", "--no-fund"];
  // Without a prebuilt binary node-llama-cpp would fetch and compile llama.cpp; a provider still works there.
  if (!runNpm(args, { env: { NODE_LLAMA_CPP_SKIP_DOWNLOAD: "true" } })) {
    fail("The dependencies could not be installed. Check the network and npm's message above, then try again.");
  }
}
