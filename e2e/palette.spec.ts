import { expect, test } from "./fixtures";
import { button, composer, editor, replies, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";
import { showSidebar } from "./fixtures/shell";

test("by keyboard alone: the palette reaches pages, personas, chats and the editor", async ({ page }) => {
  const run = async (typed: string) => {
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("dialog").getByRole("combobox").fill(typed);
    await expect(page.getByRole("dialog").getByRole("option")).toHaveCount(1);
    await page.keyboard.press("Enter");
  };
  await page.goto("/");
  await say(page, "about apples");
  await run("settings");
  await expect(page).toHaveURL(/settings/);
  await run("flint");
  await expect(page.getByRole("heading", { name: "Captain Flint" })).toBeVisible();
  await run("apples");
  await expect(replies(page)).toHaveCount(1);
  await page.keyboard.press("ControlOrMeta+Shift+o");
  await expect(replies(page)).toHaveCount(0);
  await page.getByRole("link", { name: "Lab" }).press("Enter");
  await expect(page).toHaveURL(/lab/);
  await run("edit persona");
  await expect(editor(page)).toContainText("Captain Flint");
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);

    test("the palette and the list of shortcuts are accessible and fit", async ({ page }) => {
      await page.goto("/");
      await expect(composer(page)).toBeVisible();
      await showSidebar(page);
      await button(page, /^(Command palette|命令面板)$/).click();
      await expect(page.getByRole("dialog").getByRole("option", { name: /Flint/ })).toBeAttached();
      await expectPresentable(page, "palette");
      await page.keyboard.press("ControlOrMeta+/");
      await expect(page.getByText("Esc", { exact: true })).toBeVisible();
      await expectPresentable(page, "shortcuts");
    });
  });
}
