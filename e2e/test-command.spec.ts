import { join } from "node:path";
import { createSandbox } from "../lib/testing/sandbox";
import { expect, test } from "./fixtures";
import { runCommand } from "./fixtures/command";

const suite = (check: string) =>
  `threshold: 0.5\nsamples: 2\ntests:\n  - vars: {question: Who?}\n    assert: [${check}]`;

test("soulscope test needs no site, prints its JSON, and exits 0, 1 or 2", async ({ provider }) => {
  const sandbox = createSandbox(provider);
  sandbox.writeFiles({
    "suites/good.yaml": suite("{type: word, value: Alex}"),
    "elsewhere.yml": suite("{type: word, value: Bo}"),
    "suites/bare.yaml": "tests: [Who?]",
    "suites/code.yaml": suite("{type: javascript, value: 'true'}"),
  });
  provider.script(({ messages }) => (messages.length > 1 ? "Alex." : "Nobody."));
  const run = (...args: string[]) => runCommand(sandbox, "test", ...args);

  const good = await run("good", "--baseline", "--json");
  expect(good).toMatchObject({ code: 0, stderr: expect.stringContaining("4/4 replies") });
  expect(JSON.parse(good.stdout)).toMatchObject({
    variants: [
      { id: "none", rate: 0, low: 0 },
      { id: "soul", rate: 1, high: 1, replies: Array(2).fill({ question: "Who?", text: "Alex.", pass: true }) },
    ],
    differences: [{ from: "none", to: "soul", value: 1, high: 1 }],
  });
  expect(await run(join(sandbox.workspace, "elsewhere.yml"))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("below the threshold"),
  });
  expect(await run("bare")).toMatchObject({ code: 1, stdout: expect.stringContaining("not checked") });
  expect(await run("code")).toMatchObject({ code: 2, stderr: expect.stringContaining('"javascript"') });
  expect((await run("absent")).code).toBe(2);
  await sandbox.remove();
});
