import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "./run.mjs";

test.each(["bin/soulscope.mjs", "scripts/start.mjs"])("%s refuses Windows on ARM, with the way out", (script) => {
  // The built-in modules are loaded first, so that they keep this system's paths.
  const pretend = `import "node:path"; import "node:url"; import "node:child_process";
    Object.defineProperties(process, { platform: { value: "win32" }, arch: { value: "arm64" } });`;
  const args = ["--import", `data:text/javascript,${encodeURIComponent(pretend)}`, script, "--version"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(/^Soulscope cannot run on Node for Windows arm64.*Install Node for x64.*\n.*请从/);
});
