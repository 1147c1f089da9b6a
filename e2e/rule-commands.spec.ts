import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasExamples } from "../lib/testing/rules-model";
import { createSandbox } from "../lib/testing/sandbox";
import { expect, test } from "./fixtures";
import { runCommand } from "./fixtures/command";

const SOURCE = '---\nname: Shop\n---\n- Never say "dear".\n- Never use emoji.\n- We sell tea.\n';

test("soulscope check, fix and shorten need no site, and write a persona only when told to", async ({ provider }) => {
  const sandbox = createSandbox(provider);
  sandbox.writeFiles({
    "personas/shop.md": SOURCE,
    "personas/bare.md": "Never use emoji.",
    "suites/bare.yaml": "tests: [Who?]",
  });
  provider.script((body) => (hasExamples(body) ? "Here you are." : "Here you are, dear."));
  const run = (...args: string[]) => runCommand(sandbox, ...args, "--samples", "1");
  const saved = () => readFileSync(join(sandbox.workspace, "personas/shop.md"), "utf8");

  const check = await run("check", "shop", "--json");
  expect(check).toMatchObject({ code: 1, stderr: expect.stringContaining("1 of 3 rules breaks") });
  expect(JSON.parse(check.stdout).rules).toMatchObject([
    { line: 4, text: 'Never say "dear".', status: "breaks" },
    { line: 5, text: "Never use emoji.", status: "unneeded" },
    { line: 6, text: "We sell tea.", status: "untested" },
  ]);

  const shorter = await run("shorten", "shop", "--json");
  expect([JSON.parse(shorter.stdout).source, saved()]).toEqual([SOURCE.replace("- Never use emoji.\n", ""), SOURCE]);

  expect(await run("fix", "shop", "--write")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("+ examples:"),
  });
  expect(saved()).toContain('- Never say "dear".');
  expect(await run("check", "shop")).toMatchObject({ code: 0, stdout: expect.stringMatching(/\d fixed, 0 broke/) });
  expect(await run("check", "bare")).toMatchObject({ code: 1, stderr: expect.stringContaining("--suggest") });
  await sandbox.remove();
});
