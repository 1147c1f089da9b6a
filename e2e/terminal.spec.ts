import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../lib/testing/sandbox";
import { expect, test } from "./fixtures";

test("the banner comes first, and `prompt` names the file that holds a fault", ({ site }) => {
  expect(site.output().trimStart()).toMatch(/^Soulscope is ready/);

  const file = join(site.workspace, "kit.md");
  writeFileSync(file, "---\nsections: [nonsense]\n---\nYou are Kit.");
  const args = ["prompt", file, "--workspace", site.workspace, "--data", `${site.data}-cli`];
  const run = spawnSync(process.execPath, [join(PACKAGE_ROOT, "bin", "soulscope.mjs"), ...args], { encoding: "utf8" });
  expect(run.stdout).toBe("You are Kit.\n");
  expect(run.stderr).toContain(`${file}, line 2`);
});
