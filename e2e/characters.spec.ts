import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import sharp from "sharp";
import { MARA } from "../lib/testing/mara";
import { expect, test } from "./fixtures";
import { button, editor, lastSent, openEditor, replaceInEditor, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const EARLIER = readFileSync(new URL("../lib/testing/fixtures/v2/card-before-from-card.md", import.meta.url), "utf8");
const PORTRAIT = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="600"><rect width="400" height="600" fill="#cde"/><circle cx="200" cy="200" r="110" fill="#c85"/><ellipse cx="200" cy="560" rx="190" ry="240" fill="#356"/></svg>`;

const greeting = (page: Page) => page.getByTestId("greeting");

async function charx() {
  const assets = [{ type: "icon", name: "main", uri: "embeded://assets/main.png", ext: "png" }];
  const files = {
    "assets/main.png": await sharp(Buffer.from(PORTRAIT)).png().toBuffer(),
    "card.json": strToU8(JSON.stringify({ spec: "chara_card_v3", data: { ...MARA, assets } })),
  };
  return { name: "mara.charx", mimeType: "application/octet-stream", buffer: Buffer.from(zipSync(files)) };
}

test.describe("english-light", () => {
  test.use(LOOKS["english-light"]);

  test("a CHARX card comes in with its face, opens with the chosen greeting, and shows its lore", async ({
    page,
    provider,
  }) => {
    await page.goto("/personas");
    await button(page, "Import").click();
    await page.locator("dialog input[type=file]").setInputFiles(await charx());
    await page.getByText("Show the file").click();
    await expect(page.getByRole("dialog")).toContainText("avatar: data:image/…");
    await expectPresentable(page, "character-import");
    await button(page, "Import 1").click();
    await button(page, "Chat with Mara").click();
    await expect(greeting(page)).toHaveText("Come in.");
    await expect(page.locator('main [style*="data:image/jpeg"]')).toHaveCount(2);
    await expect(editor(page).locator('img[src^="data:image/jpeg"]')).toBeVisible();

    await button(page, "Previous greeting").press("Enter");
    await expect(greeting(page)).toHaveText("We are closed.");
    await page.keyboard.press("Enter");
    await expect(greeting(page)).toContainText("Mara looks up");
    await page.reload();
    await expect(greeting(page)).toHaveText(/^Mara looks up from the \w+\.$/);
    await expectPresentable(page, "character-welcome");
    const shown = await greeting(page).textContent();
    await say(page, "What is in the cellar?");
    expect(lastSent(provider)).toEqual([
      expect.stringMatching(/Heron Inn.*Soup first.*floods/s),
      ...[shown, "A room?", "Two coins."],
      "What is in the cellar?\n\nAnswer as Mara, in one line.",
    ]);
    await page.reload();
    await expect(greeting(page)).toHaveText(shown ?? "");

    await replaceInEditor(page, "---\ngreeting: Only this.\n---\nYou are Mara.");
    await expect(greeting(page)).toHaveText("Only this.");
    await expect(page.getByText("does not have the greeting that was chosen")).toBeVisible();
    await expectPresentable(page, "character-greeting-gone");
    await button(page, "Discard").click();
    await expect(greeting(page)).toHaveText(shown ?? "");

    await button(page, "Inspect the request").click();
    const names = [/Lorebook · The inn/, /Sample lines/, /Lorebook · cellar/, /Greeting · 2\/3/, /Post-history/];
    await expect(page.getByTestId("sections").locator("summary")).toContainText(names);
    await expectPresentable(page, "character-inspector");
    await button(page, "New chat").first().click();
    await expect(greeting(page)).toHaveText("Come in.");
  });
});

test.describe("chinese-dark-phone", () => {
  test.use({ ...LOOKS["chinese-dark-phone"], siteOptions: { files: { "SOUL.md": EARLIER } } });

  test("a persona imported earlier changes only when its owner takes the offer", async ({ page, provider }) => {
    await page.goto("/");
    await expect(greeting(page)).toHaveText("Come in.");
    await expect(button(page, "下一条开场白")).toHaveCount(0);
    await say(page, "地窖");
    expect(lastSent(provider).join()).not.toMatch(/Heron|floods|Soup|one line/);

    await openEditor(page);
    await expect(page.getByText("尚未启用的内容：世界书、历史后指令")).toBeVisible();
    await expectPresentable(page, "character-offer");
    await button(page, "全部启用").click();
    await page.getByRole("switch", { name: "台词示例" }).click();
    await expectPresentable(page, "character-switches");
    await button(page, "保存").click();
    await expect(page.getByText("已保存", { exact: true })).toBeVisible();
    await page.keyboard.press("Escape");
    // A chat that is under way keeps the greeting that its replies were written to.
    await expect(button(page, "上一条开场白")).toHaveCount(0);
    await say(page, "reset");
    await button(page, "上一条开场白").click();
    await expect(greeting(page)).toHaveText("We are closed.");
    await expectPresentable(page, "character-chat");
    await say(page, "地窖");
    expect(lastSent(provider).join()).toMatch(/Heron.*floods.*We are closed.*one line/s);
    expect(lastSent(provider).join()).not.toContain("Soup");
  });
});
