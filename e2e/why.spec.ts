import { readFileSync } from "node:fs";
import { join } from "node:path";
import { getTinyModel, TINY_MODEL_ID } from "../lib/testing/tiny-model";
import { expect, expectAccessible, test } from "./fixtures";
import { button, editor, lastSent, replaceInEditor, replies, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";
import { pick } from "./fixtures/shell";

const [NAME, TOWN] = ["Your name is Beatrix.", "The shop is in Ludlow."];
const SOUL = `---\nname: Shop\n---\n# Role\n${NAME}\nYou sell bikes.\n# Facts\n- ${TOWN}\n- Be brief.\n`;
const REPLY = "My name is **Beatrix**, and the shop is in [Ludlow](https://example.com/Ludlow).";
const env = { SOULSCOPE_EMBEDDED_MODEL: TINY_MODEL_ID, SOULSCOPE_MODELS: process.env.SOULSCOPE_MODELS };

const WHY = /^(Why this\?|为什么这样答？)$/;
const card = (page) => page.getByRole("group", { name: WHY });
const word = (page, name) => page.getByRole("toolbar").getByRole("button", { name, exact: true });

test.use({ siteOptions: { files: { "SOUL.md": SOUL } } });

test("with no model on disk, it offers one and fetches it only when asked", async ({ page, provider, request }) => {
  provider.script(REPLY);
  await page.goto("/");
  await say(page, "Who are you?");
  await button(page, WHY).click();
  await expect(card(page).getByRole("button", { name: /^Download SmolLM2-135M/ })).toBeVisible();
  expect(await (await request.get("/api/embedded")).json()).toMatchObject({ activity: null, error: null });
  await expectPresentable(page, "why-download");
  // The test's hub has no models.
  await card(page)
    .getByRole("button", { name: /^Download SmolLM2-135M/ })
    .click();
  await expect(page.getByRole("article").getByRole("alert")).toContainText("refused SmolLM2-135M");
});

for (const [name, look] of Object.entries(LOOKS)) {
  test.describe(name, () => {
    test.use({ ...look, siteOptions: { files: { "SOUL.md": SOUL }, env } });
    test.beforeEach(async ({ page, provider }) => {
      test.setTimeout(600_000);
      const { reason } = await getTinyModel("“Why this?” in the browser");
      test.skip(reason !== undefined, reason);
      provider.script((_, index) => (index === 0 ? REPLY : "I sell bikes."));
      await page.goto("/");
      await say(page, "Who are you, and where is the shop?");
      await button(page, WHY).click();
      await expect(card(page).getByText(/^(Point at a|选一个带底色)/)).toBeVisible({ timeout: 120_000 });
    });

    if ("hasTouch" in look) {
      test("a finger picks words and lines in the card", async ({ page }) => {
        await word(page, "Ludlow").tap();
        await expect(card(page).getByRole("blockquote")).toHaveText(TOWN);
        await button(page, NAME).tap();
        await expect(word(page, "Beatrix")).toHaveAttribute("data-lit");
        await expect(word(page, "Ludlow")).not.toHaveAttribute("data-lit");
        await expectPresentable(page, "why");
        await button(page, "去掉这一行再问一次").tap();
        await expect(replies(page).last()).toHaveText("I sell bikes.");
        await expectPresentable(page, "why-without");
        await button(page, "查看数据").tap();
        await expect(page.getByRole("row", { name: /^Beatrix/ })).toContainText(NAME);
        await expectAccessible(page);
      });
      return;
    }

    test("words and lines light each other, and one click asks without the line", async ({ page, provider, site }) => {
      const lit = editor(page).locator("[data-why=lit]");
      await expect(card(page)).toContainText(/Scored by SmolLM2-135M.*The reply is by/);
      const [mark, bold] = await Promise.all(
        [word(page, "Beatrix"), replies(page).locator("strong")].map((each) => each.boundingBox()),
      );
      for (const side of ["x", "y", "width"]) expect(Math.abs(mark[side] - bold[side])).toBeLessThan(4);

      await word(page, "Ludlow").hover();
      await expect(lit).toContainText(TOWN);
      await editor(page).getByText(NAME).hover();
      await expect(word(page, "Beatrix")).toHaveAttribute("data-lit");
      await expect(word(page, "Ludlow")).not.toHaveAttribute("data-lit");
      await expectPresentable(page, "why");

      await word(page, "Beatrix").press("End");
      await expect(word(page, "Ludlow")).toBeFocused();
      await expect(lit).toContainText(TOWN);
      await replaceInEditor(page, SOUL.replace(NAME, "Your name is Cy.\nSmile."));
      await word(page, "Ludlow").click();
      await expect(lit).toContainText(TOWN);
      await word(page, "Beatrix").click();
      await expect(card(page)).toContainText("changed or removed since this reply");
      await expect(lit).toHaveCount(0);

      const [system, question] = lastSent(provider);
      await button(page, "Ask again without this line").click();
      await expect(page.getByRole("group", { name: "Without the line" })).toContainText("I sell bikes.");
      expect(lastSent(provider)).toEqual([system.replace(`${NAME}\n`, ""), question]);
      expect(readFileSync(join(site.workspace, "SOUL.md"), "utf8")).toBe(SOUL);
      await expect(editor(page)).toContainText("Your name is Cy.");
      await expectPresentable(page, "why-without");
      await button(page, "Close this reply").press("Enter");
      await expect(button(page, "Ask again without this line")).toBeFocused();
      await page.keyboard.press("Enter");

      await pick(page.getByRole("combobox", { name: "Persona", exact: true }), "pirate");
      await expect(editor(page)).toContainText("Flint");
      await button(page, TOWN).click();
      await expect(card(page).getByRole("blockquote")).toHaveText(TOWN);
      await expect(card(page)).not.toContainText("changed or removed");
      await expect(editor(page).locator("[data-why]")).toHaveCount(0);

      await page.keyboard.press("Escape");
      await expect(button(page, WHY)).toBeFocused();
      await expect(replies(page)).toHaveCount(1);
    });
  });
}
