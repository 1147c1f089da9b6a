import { expect, test } from "./fixtures";
import { button, openEditor, replies, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";
import { showSidebar } from "./fixtures/shell";

const REPLY =
  "Use **PostgreSQL**. 先保存：\n\n| Store | Fit |\n|---|---|\n| PostgreSQL | good |\n\n```python\nrows = db.query('select 1')  # one\n```";

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);

    test("chat, editor and comparison are accessible and fit", async ({ page, provider }) => {
      provider.script({ reasoning: "hmm", text: REPLY }, { status: 401, body: {} }, REPLY);
      await page.goto("/");
      await expect(page.getByRole("heading", { name: "Alex" })).toBeVisible();
      await expectPresentable(page, "welcome");
      await say(page, "Which database?");
      await say(page, "And then?");
      await expect(replies(page).getByRole("table")).toBeVisible();
      await expectPresentable(page, "chat");
      await openEditor(page);
      await expectPresentable(page, "editor");
      await page.keyboard.press("Escape");
      await showSidebar(page);
      await expectPresentable(page, "chats");

      await page.goto("/compare");
      await expect(button(page, /^(Run the standard questions|运行标准问题)$/)).toBeVisible();
      await expectPresentable(page, "compare-empty");
      await say(page, "Which database?");
      await expectPresentable(page, "compare");
      await button(page, /^(Present|演示)$/).click();
      await expectPresentable(page, "presenting");
    });
  });
}
