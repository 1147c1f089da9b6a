import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installIfMissing } from "./lib/install.mjs";
import { summary, vitestResults } from "./lib/results.mjs";
import { readJson, runTool } from "./lib/run.mjs";

// Runs the tests that need a real Ollama and a real llama-server. Further arguments go to Vitest.

installIfMissing();
const folder = mkdtempSync(join(tmpdir(), "soulscope-reports-"));
const report = join(folder, "real.json");
// One server at a time, since two would fight over the cores.
const flags = ["--no-file-parallelism", "--reporter=verbose", "--reporter=json", `--outputFile.json=${report}`];
const passed = runTool("vitest", "vitest", ["run", ...flags, ...process.argv.slice(2)], {
  env: { SOULSCOPE_TEST_REAL: "1" },
});
const results = vitestResults(readJson(report));
await rm(folder, { recursive: true });
if (!passed && !results.some(({ outcome }) => outcome === "failed"))
  results.push({ name: "Starting the servers", outcome: "failed" });
console.log(
  `\n${summary(results, "These skip when Ollama, llama-server or the tiny model cannot be had. The reason is above.")}`,
);
process.exitCode = passed ? 0 : 1;
