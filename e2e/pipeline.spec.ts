import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../lib/testing/sandbox";
import { expect, test } from "./fixtures";
import { button, lastSent, replies, say, settled } from "./fixtures/chat";

const SOUL = "---\nname: Bo\nsections: [summary, environment]\ngreeting: I am {{char}}.\n---\nPERSONA\n";
test.use({ siteOptions: { files: { "SOUL.md": SOUL, "config.yaml": "history:\n  max_rounds: 2" } } });

test("a greeting, a reminder for one turn, a mode, and a summary that can be edited", async ({
  page,
  context,
  provider,
}) => {
  provider.script(({ messages }) => (messages.length === 1 ? "MODEL SUMMARY" : "reply"));
  await page.goto("/");
  await expect(page.getByText("I am Bo.")).toBeVisible();
  await button(page, "Extra instructions").click();
  await page.getByRole("textbox", { name: "Reminder" }).fill("NOTE");
  await page.getByRole("textbox", { name: "Mode" }).fill("plan");
  await button(page, "Done").click();
  await say(page, "q1");
  expect(lastSent(provider)).toEqual([
    expect.stringContaining("Mode: plan"),
    "I am Bo.",
    expect.stringMatching(/^q1\n\n.*NOTE/),
  ]);
  await button(page, "Answer again").click();
  await expect.poll(() => provider.requests.length).toBe(2);
  await settled(page);
  expect(lastSent(provider).at(-1)).toContain("NOTE");
  await say(page, "q2");
  expect(lastSent(provider).slice(1)).toEqual(["I am Bo.", "q1", "reply", "q2"]);

  await say(page, "q3");
  expect(lastSent(provider)[0]).toContain("MODEL SUMMARY");
  const other = await context.newPage();
  await other.goto("/");
  await expect(replies(other)).toHaveCount(3);
  await button(page, "Summary").click();
  await page.getByLabel("Of the first 1 round").fill("MY SUMMARY");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await button(other, "Summary").click();
  await expect(other.getByLabel("Of the first 1 round")).toHaveValue("MY SUMMARY");
  await page.reload();
  await say(page, "q4");
  expect(provider.requests.at(-2)?.body.messages[0].content).toMatch(/MY SUMMARY[\s\S]*q2/);
});

test("soulscope prompt prints what a turn sends, for an id or a file", async ({ site, provider, request }) => {
  const source = "---\nname: Bo\nsections: [identity, safety, project]\n---\n# Role\n你好\n";
  await site.restart({ files: { "personas/bo.md": source } });
  await request.post("/api/chat", { data: { persona: "bo", messages: [{ role: "user", content: "q" }] } });
  const cli = (...args) =>
    execFileSync(
      process.execPath,
      [join(PACKAGE_ROOT, "bin/soulscope.mjs"), "prompt", ...args, "--workspace", site.workspace, "--data", site.data],
      {
        cwd: site.data,
        env: {},
        encoding: "utf8",
        stdio: "pipe",
      },
    );
  const [system] = lastSent(provider);
  expect(cli("bo")).toBe(`${system}\n`);
  expect(JSON.parse(cli(join(site.workspace, "personas/bo.md"), "--json")).system).toBe(system);
  expect(() => cli("nobody")).toThrow(expect.objectContaining({ status: 2 }));
});
