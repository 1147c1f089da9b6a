import { expect, test } from "./fixtures";
import { replies, say } from "./fixtures/chat";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a copied formula is its TeX, and Arabic runs from the right", async ({ page, provider }) => {
  provider.script("The area is $\\pi r^2$ here.\n\nNext line.", "أنا أستخدم Python كل يوم.");
  await page.goto("/");
  await say(page, "Area?");
  const glyphs = replies(page).locator(".katex-html");
  await expect(glyphs).toBeVisible();
  const copied = async (): Promise<string> => {
    await page.keyboard.press("ControlOrMeta+c");
    return (await page.evaluate(() => navigator.clipboard.readText())).replaceAll("\r", "").trim();
  };
  await replies(page).click();
  await replies(page).selectText();
  expect(await copied()).toBe("The area is $\\pi r^2$ here.\n\nNext line.");
  await glyphs.evaluate((element) => getSelection()?.selectAllChildren(element));
  expect(await copied()).toBe("$\\pi r^2$");

  await say(page, "And in Arabic?");
  await expect(replies(page).last().locator("p")).toHaveCSS("direction", "rtl");
});
