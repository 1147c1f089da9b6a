import { expect, expectAccessible, test } from "./fixtures";
import { button, editor, openEditor, replaceInEditor, replies, say } from "./fixtures/chat";

test("a rule is enforced from its results, and its guard holds a reply in the chat", async ({ page, provider }) => {
  provider.script("Of course, dear.");
  await page.goto("/");
  await openEditor(page);
  await replaceInEditor(page, '- Never say "dear".\n');
  await button(page, "Check").click();
  await button(page, "Enforce").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/Would hold (\d+) of \1 replies/);
  await dialog.getByLabel("Your sentence").fill("Ask at the desk.");
  await page.keyboard.press("Escape");
  await button(page, "Enforce").click();
  await expect(dialog.getByLabel("Your sentence")).toHaveValue("Ask at the desk.");
  await expectAccessible(page);
  await button(page, "Put in the draft").click();
  await expect(editor(page)).toContainText("instead: Ask at the desk.");
  await expect(page.getByRole("img", { name: "Enforced by a guard" })).toBeVisible();

  await say(page, "Hello");
  await page.reload();
  await expect(replies(page)).toHaveText("Ask at the desk.");
  await expect(page.getByText("The model did not write it.")).toBeVisible();
  await expect(button(page, "Why this?")).toHaveCount(0);
  await page.getByText("First reply held").click();
  await expect(page.getByTestId("held").first().getByText("Of course, dear.")).toBeVisible();

  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("End");
  await page.keyboard.type(" Not once.");
  await page.getByRole("status").filter({ hasText: "still holds replies back" }).getByRole("button").click();
  await expect(dialog.getByRole("combobox", { name: "Rule" })).toHaveValue('Never say "dear". Not once.');
  await button(page, "Remove guard").click();
  await expect(editor(page)).not.toContainText("guards");
});
