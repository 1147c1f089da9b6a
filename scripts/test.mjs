import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installChromiumIfMissing } from "./lib/chromium.mjs";
import { installIfMissing } from "./lib/install.mjs";
import { playwrightResults, summary, vitestResults } from "./lib/results.mjs";
import { readJson, runTool } from "./lib/run.mjs";
import { buildAll } from "./lib/targets.mjs";

installIfMissing();
await installChromiumIfMissing();
await buildAll();

const reports = mkdtempSync(join(tmpdir(), "soulscope-reports-"));
const unitReport = join(reports, "unit.json");
const browserReport = join(reports, "browser.json");
/** @type {import("./lib/results.mjs").Result[]} */
const results = [];

/**
 * Every stage runs, whatever the earlier ones found. One that fails with no failed test counts as a failure itself.
 * @param {string} name
 * @param {() => boolean} execute
 * @param {() => typeof results} [collect]
 */
function stage(name, execute, collect = () => []) {
  console.log(`\n== ${name}`);
  const succeeded = execute();
  const found = collect();
  results.push(...found);
  if (!succeeded && !found.some(({ outcome }) => outcome === "failed")) results.push({ name, outcome: "failed" });
}

stage("Lint", () => runTool("@biomejs/biome", "biome", ["check", "."]));
stage("Types", () => runTool("typescript", "tsc", []));
stage(
  "Unit tests",
  () =>
    runTool("vitest", "vitest", ["run", "--reporter=default", "--reporter=json", `--outputFile.json=${unitReport}`]),
  () => vitestResults(readJson(unitReport)),
);
stage(
  "Browser tests",
  () =>
    runTool("@playwright/test", "playwright", ["test", "--reporter=list,json"], {
      env: { PLAYWRIGHT_JSON_OUTPUT_FILE: browserReport },
    }),
  () => playwrightResults(readJson(browserReport)),
);

await rm(reports, { recursive: true });
console.log(`\n${summary(results)}`);
process.exitCode = results.some(({ outcome }) => outcome === "failed") ? 1 : 0;
