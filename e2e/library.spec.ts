import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { button, downloaded, editor, lastSent, replaceInEditor, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const ROWS = Array.from({ length: 12 }, (_, index) => `Guide ${index + 1},Show room ${index + 1}.,ann@example.com`);
const CSV = {
  name: "guides.txt",
  mimeType: "text/plain",
  buffer: Buffer.from(["act,prompt,contributor", ...ROWS].join("\n")),
};

const listed = (page: Page, name: string) => page.getByRole("heading", { name, exact: true, level: 2 });
const goTo = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).click();

async function choose(page: Page, persona: string, item: string): Promise<void> {
  await button(page, `More for ${persona}`).click();
  await page.getByRole("menuitem", { name: item }).click();
}

test("a new persona keeps its chat and draft through a rename, and a deletion is undone", async ({
  page,
  provider,
}) => {
  await page.goto("/personas");
  await button(page, "New persona").click();
  await page.getByLabel("Name", { exact: true }).fill("Mira");
  await page.keyboard.press("Enter");
  await expect(editor(page)).toContainText("Your name is Mira.");
  await say(page, "Hello");
  expect(lastSent(provider)[0]).toContain("Your name is Mira.");
  await replaceInEditor(page, "Speak in riddles.");

  await goTo(page, "Personas");
  await choose(page, "Mira", "Rename");
  await page.getByLabel("Name", { exact: true }).fill("小米");
  await page.keyboard.press("Enter");
  await expect(page.getByText("小米.md")).toBeVisible();
  await page.goto("/");
  await say(page, "Again");
  expect(lastSent(provider)).toEqual(["Speak in riddles.", "Hello", expect.any(String), "Again"]);

  await goTo(page, "Personas");
  await choose(page, "Captain Flint", "Duplicate");
  await expect(listed(page, "Captain Flint copy")).toBeVisible();
  await choose(page, "Captain Flint", "Delete");
  await expect(listed(page, "Captain Flint")).toBeHidden();
  await button(page, "Undo").click();
  const card = await downloaded(page, () => choose(page, "Captain Flint", "Export as V2 card"));
  expect(JSON.parse(card.toString()).data.name).toBe("Captain Flint");
});

test("personas come in by picker, paste and drop", async ({ page, provider }) => {
  await page.goto("/personas");
  await button(page, "Import").click();
  await page.locator("dialog input[type=file]").setInputFiles(CSV);
  await expect(page.getByText("Columns: contributor")).toBeVisible();
  await page.getByRole("dialog").getByRole("searchbox").fill("guide 1");
  await page.getByLabel("Select all 4").check();
  await page.getByLabel("Guide 11").uncheck();
  await button(page, "Import 3").click();
  await expect(page.getByRole("heading", { name: /^Guide/ })).toHaveText(["Guide 1", "Guide 10", "Guide 12"]);

  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "---\ntools: all\n---\n# Owl\nHoot.");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(page.getByText("does not carry over: tools")).toBeVisible();
  await button(page, "Import 1").click();
  await expect(listed(page, "Owl")).toBeVisible();

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["FROM llama3\nSYSTEM Croak."], "frog.Modelfile"));
    dataTransfer.items.add(new File(['{"name": '], "cut.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("not valid JSON");
  await button(page, "Import 1").click();
  await button(page, "Chat with frog").click();
  await say(page, "Hi");
  expect(lastSent(provider)[0]?.trim()).toBe("Croak.");
});

for (const [name, look] of Object.entries(LOOKS)) {
  test.describe(name, () => {
    test.use(look);
    test("the library is presentable, and leads to the editor", async ({ page }) => {
      await page.goto("/personas");
      await expect(listed(page, "Captain Flint")).toBeVisible();
      await expectPresentable(page, "library");
      await button(page, /^(Import|导入)$/).click();
      await expectPresentable(page, "library-import");
      const owl = { ...CSV, name: "owl.md", buffer: Buffer.from("---\ntools: all\n---\n# Owl\nHoot.") };
      await page.locator("dialog input[type=file]").setInputFiles([owl, CSV]);
      await page.locator("dialog summary").first().click();
      await expectPresentable(page, "library-preview");
      await page.keyboard.press("Escape");
      await button(page, /^(Edit |编辑)Captain Flint$/).click();
      await expect(editor(page)).toContainText("Salt Widow");
    });
  });
}
