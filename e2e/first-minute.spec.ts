import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { button, composer, editor, lastSent, say, settled } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const guide = (page: Page) => page.getByRole("region", { name: /^(Three moves|三步上手)$/ });
const move = (page: Page) => guide(page).locator("[aria-current=step]");

test.beforeEach(async ({ page, provider }) => {
  provider.script(({ messages }) => (/Arrr/.test(messages[0].content) ? "Arrr, matey." : "I am Alex."));
  await page.goto("/");
});

test("the three moves follow what happened, over a reload and in a second tab", async ({
  page,
  context,
  site,
  provider,
}) => {
  const saved = readFileSync(join(site.workspace, "SOUL.md"), "utf8");
  await expect(move(page)).toContainText("Ask");
  await expect(page.getByTestId("request-strip")).toHaveText(/^Your next message carries ≈\d+ tokens.* of persona\.$/);
  await button(page, "Who are you, and what can you do for me?").click();
  await button(page, "Try this line").click();
  await expect(editor(page).locator(".cm-changed")).toHaveText(/Arrr/);
  await button(page, "Take it out").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await expect(move(page)).toContainText("Change one line");
  await expect(button(page, "Try this line")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.reload();
  const other = await context.newPage();
  await other.goto("/");
  await expect(move(other)).toContainText("See both replies");
  provider.script({ text: "Ar", cut: true }, "Arrr, matey.");
  await button(page, "Ask again").click();
  await button(page, "Retry").click();
  await expect(page.getByTestId("side")).toHaveText([/Before.*I am Alex/, /After.*Arrr, matey/]);
  expect(readFileSync(join(site.workspace, "SOUL.md"), "utf8")).toBe(saved);
  await expect(guide(other)).toHaveCount(0);
  await button(page, "Finish").click();
  await expect(guide(page)).toHaveCount(0);

  // Someone who has chats, and has never been asked, is no newcomer.
  await page.evaluate(() => localStorage.removeItem("soulscope:1:owner:guide"));
  await page.reload();
  await say(page, "/reset");
  await button(page, "Show the guide").click();
  await expect(move(page)).toContainText("Ask");
});

test.describe("chinese-dark-phone", () => {
  test.use(LOOKS["chinese-dark-phone"]);
  test("the file is a card that opens a sheet, and the moves work by touch", async ({ page }) => {
    await expect(page.getByTestId("file-card")).toContainText("Your name is Alex");
    await page.getByTestId("file-card").tap();
    await expect(editor(page)).toContainText("Your name is Alex");
    await page.keyboard.press("Escape");
    await say(page, "你是谁？");
    await button(page, "试试这一行").tap();
    await expectPresentable(page, "guide");
    await button(page, "再问一次").tap();
    await expect(page.getByTestId("side")).toHaveText([/I am Alex/, /Arrr, matey/]);
    await button(page, "隐藏引导").tap();
    await expect(guide(page)).toHaveCount(0);
  });
});

test.describe("a limit of two rounds", () => {
  test.use({ siteOptions: { files: { "config.yaml": "history:\n  max_rounds: 2" } } });
  test("one chat can send as much as fits, and go back; a question's code is code", async ({ page, provider }) => {
    for (const question of ["Is `x` **ok**?\n```js\nlet x\n```", "q2", "q3"]) await say(page, question);
    const first = page.getByTestId("question-text").first();
    await expect(first.locator("code")).toHaveText(["x", "let x"]);
    await expect(first).toContainText("**ok**?");
    await expect(page.getByTestId("dropped-rounds")).toContainText("1 earlier round was not sent: the limit is 2");
    await button(page, "Send as much as fits").click();
    await expect(page.getByTestId("dropped-rounds")).toContainText("The whole chat goes with your next message");
    await page.reload();
    await say(page, "q4");
    expect(lastSent(provider)).toHaveLength(8);
    await expect(page.getByTestId("dropped-rounds")).toHaveCount(0);
    await button(page, "Clear: Earlier messages").click();
    await composer(page).fill("q5");
    await button(page, "Send").click();
    await expect.poll(() => lastSent(provider).at(-1)).toBe("q5");
    await settled(page);
    expect(lastSent(provider)).toHaveLength(4);
  });
});
