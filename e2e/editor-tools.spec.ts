import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { button, editor, lastSent, openEditor, replaceInEditor, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const HEADER = "---\nname: Sam # me\n---\n";
const SOUL = `${HEADER}# Role\nYou are Sam.\n\n## Style\nToday is 2026-01-05.\nCall read_file first.\n`;
const DRAFTED = "## Role\nYou teach chemistry to pupils of fifteen.\n\n## Style\nGive one hint before each answer.\n";

test.use({ siteOptions: { files: { "SOUL.md": SOUL } } });
test.beforeEach(async ({ page }) => {
  await page.goto("/");
  await openEditor(page);
});

test("hints jump to their line, and switches decide what is sent", async ({ page, provider }) => {
  const toggle = (name: string) => page.getByRole("switch", { name, exact: true }).click();
  await button(page, "Hints 2").click();
  await button(page, "Line 8").click();
  await page.keyboard.insertText("Note: ");
  await expect(editor(page)).toContainText("Note: Today is");
  await button(page, "Discard").click();

  await button(page, "Outline").click();
  await toggle("Send “Style”");
  await say(page, "q");
  expect(lastSent(provider)[0]?.trim()).toBe("# Role\nYou are Sam.");
  await toggle("Send “Style”");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  await button(page, "Add-ons").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Safety rules" })).toContainText(/\d+ tokens/);
  await toggle("Personality");
  await page.getByRole("combobox", { name: "Personality preset" }).selectOption("custom");
  await page.getByRole("textbox", { name: "Custom personality" }).pressSequentially("Dry: very dry");
  await say(page, "q");
  expect(lastSent(provider)[0]).toContain("Dry: very dry");

  await replaceInEditor(page, "---\nname: Sam\nsections: [tones]\n---\nHi");
  await expect(button(page, "Line 3")).toBeVisible();
  await toggle("Identity");
  await expect(page.getByText("cannot be changed safely")).toBeVisible();
});

test("Lost draft: restoring a version keeps the draft, and a version can be compared", async ({
  page,
  provider,
  site,
}) => {
  writeFileSync(join(site.workspace, "SOUL.md"), "Second");
  await expect(editor(page)).toHaveText("Second");
  await replaceInEditor(page, "Unsaved");
  await button(page, "History").click();
  const versions = page.getByRole("list", { name: "Versions" }).getByRole("button");
  await versions.nth(1).click();
  await button(page, "Restore").click();
  await expect(editor(page)).toContainText("You are Sam.");

  await page.reload();
  await button(page, "History").click();
  await versions.filter({ hasText: "set aside" }).click();
  await button(page, "Restore").click();
  await expect(editor(page)).toHaveText("Unsaved");

  await button(page, "History").click();
  await versions.last().click();
  await button(page, "Compare with this version").click();
  await expect(page.getByRole("checkbox", { name: /^Version of/ })).toBeChecked();
  provider.script((body) => `as ${body.messages[0].content.slice(0, 7)}`);
  await say(page, "q");
  const cells = page.getByTestId("cell");
  await expect(cells).toHaveText([/Version of.*as # Role/, /unsaved draft.*as Unsaved/]);
  await expect(cells.first()).not.toContainText("unsaved draft");
});

test("a description is drafted, stopped, refused, accepted and undone", async ({ page, provider, site }) => {
  provider.script({ text: ["## Role\nFirst", " words"], holdAfter: 1 }, "No.", `---\nsections: all\n---\n${DRAFTED}`);
  await button(page, "Draft from a description").click();
  await page.keyboard.insertText("A chemistry tutor");
  await button(page, "Write a draft").click();
  await expect(page.getByRole("dialog")).toContainText("First");
  await button(page, "Stop").click();
  await expect.poll(() => provider.requests[0]?.disconnected).toBe(true);
  await button(page, "Write again").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("no usable persona");
  await expect(button(page, "Accept")).toBeHidden();
  await button(page, "Write again").click();
  await button(page, "Accept").click();
  await button(page, "Save").click();
  await expect.poll(() => readFileSync(join(site.workspace, "SOUL.md"), "utf8")).toBe(HEADER + DRAFTED);
  await button(page, "Undo").click();
  await expect(editor(page)).toContainText("You are Sam.");
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);
    test("the editor's tools are presentable", async ({ page, provider }) => {
      for (const [screen, name] of Object.entries({
        outline: /^(Outline|大纲)$/,
        sections: /^(Add-ons|附加内容)$/,
        hints: /^(Hints|提示) 2$/,
      })) {
        await button(page, name).click();
        await expectPresentable(page, `editor-${screen}`);
      }
      await button(page, /^(Examples|示例)$/).click();
      await page.getByLabel(/^(Greeting|开场白)$/).fill("We are #1");
      await button(page, /^(Add an example|添加示例)$/).click();
      await page.keyboard.insertText("Ready?");
      await page.keyboard.press("Tab");
      await page.keyboard.type("Sure: fine");
      await expect(editor(page)).toContainText(/greeting: "We are #1".*user: Ready\?.*assistant: "Sure: fine"/);
      await expectPresentable(page, "editor-examples");
      await button(page, /^(Remove example|删除示例) 1$/).click();
      await expect(editor(page)).not.toContainText("examples");

      provider.script(DRAFTED);
      await button(page, /^(Draft from a description|根据描述起草)$/).click();
      await page.keyboard.insertText("A chemistry tutor");
      await button(page, /^(Write a draft|起草)$/).click();
      await expect(page.getByRole("insertion").first()).toBeVisible();
      await expectPresentable(page, "editor-draft");
      await button(page, /^(Accept|接受)$/).click();
      await button(page, /^(History|历史版本)$/).click();
      await expect(page.getByRole("insertion").first()).toBeVisible();
      await expectPresentable(page, "editor-history");

      await page.request.delete("/api/personas/pirate");
      await page.goto("/personas/trash");
      await page.locator("summary").last().click();
      await expect(page.getByRole("main").getByText("Sure: fine")).toBeVisible();
      await expectPresentable(page, "trash");
    });
  });
}
