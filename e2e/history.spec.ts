import type { Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { jsonLines, nextChatBackup, plainChatGptChat, TAVERN_ROWS } from "../lib/testing/chat-exports";
import { expect, expectAccessible, test } from "./fixtures";
import { button, composer, downloaded, lastSent, replies, say } from "./fixtures/chat";
import { showSidebar } from "./fixtures/shell";

const card = (page: Page) => page.getByRole("region", { name: /^(Import of chats|导入对话)$/ });
const asZip = (chats: object[]) =>
  zipSync({ "conversations.json": strToU8(JSON.stringify(chats)), "a.png": strToU8("") });
const MANY = JSON.stringify(Array.from({ length: 80 }, (_, at) => plainChatGptChat(`${at}`)));

function choose(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const chosen = Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) }));
  return page.locator("nav input[type=file]").setInputFiles(chosen);
}

/** Lets the first batch through, and holds the page's request for the second. */
function holdAfterOneBatch(page: Page): Promise<void> {
  return page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message !== null) post.call(this, message);
    };
  });
}

test("exports of several apps come in at once, only once, and without their keys", async ({ page }) => {
  await page.goto("/");
  const files = {
    "chatgpt.zip": asZip([plainChatGptChat("a")]),
    "backup.json": JSON.stringify(nextChatBackup("sk-1")),
  };
  await choose(page, { ...files, "notes.txt": "Hello" });
  await expect(card(page)).toContainText("Imported 2 chats.");
  await expect(card(page)).toContainText("Nothing was imported from notes.txt.");
  await expect(card(page).getByRole("listitem")).toHaveText([/Other files in the ZIP 1/, /API keys and settings/]);
  await expect(replies(page)).toHaveText(["reply a"]);
  await expectAccessible(page);

  await choose(page, files);
  await expect(card(page)).toContainText("Nothing was new. 2 chats were already here.");
  await choose(page, { "later.zip": asZip([plainChatGptChat("a", ["ask a", "reply a", "more", "and more"])]) });
  await expect(card(page)).toContainText("Added new messages to 1 chat.");
  await page.reload();
  await expect(replies(page)).toHaveText(["reply a", "and more"]);
  const exported = String(await downloaded(page, () => button(page, "Export all").click()));
  expect(exported).toContain("The luna moth.");
  expect(exported).not.toContain("sk-1");
});

test("a chat that opens with a greeting, and has two replies in a row, is drawn and goes on", async ({
  page,
  provider,
}) => {
  provider.script("Aboard.");
  await page.goto("/");
  await choose(page, { "Ferry.jsonl": jsonLines(TAVERN_ROWS) });
  await expect(replies(page)).toHaveText(["Mind the step.", "The far bank.", "If the rope holds."]);
  await expect(page.getByTestId("question-text")).toHaveText(["Where to?"]);
  await expect(page.getByRole("article").nth(1)).toContainText(/Ines\s*mistral/);
  await say(page, "Go on.");
  await expect(replies(page).last()).toHaveText("Aboard.");
  expect(lastSent(provider)).toEqual(["Mind the step.", "Where to?", "The far bank.\n\nIf the rope holds.", "Go on."]);
  await button(page, "Previous version").click();
  await expect(replies(page)).toHaveText(["The ferry is late."]);
});

test("on a phone, progress outlasts the sidebar and the page; Stop and a reload lose nothing", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/");
  await composer(page).waitFor();
  await holdAfterOneBatch(page);
  await showSidebar(page);
  await choose(page, { "conversations.json": MANY });
  await expect(card(page)).toContainText("31% · 25 chats");
  await page.getByRole("link", { name: "Compare", exact: true }).click();
  await expect(page).toHaveURL(/compare/);
  await expect(card(page).getByRole("progressbar")).toBeVisible();
  await button(page, "Stop import").press("Enter");
  await expect(card(page)).toContainText(/Imported 25 chats.*You stopped the import/);
  await expect(card(page).getByRole("button", { name: "Close" })).toBeFocused();

  await showSidebar(page);
  await choose(page, { "conversations.json": MANY });
  await expect(card(page).getByRole("progressbar")).toBeVisible();
  await page.reload();
  await showSidebar(page);
  await expect(page.getByText("The import of conversations.json broke off")).toBeVisible();
  await choose(page, { "conversations.json": MANY });
  await expect(card(page)).toContainText("Imported 55 chats. 25 chats were already here.");
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark" });

  test("full storage ends the import, and a cut file says so", async ({ page }) => {
    await page.goto("/");
    await choose(page, { "cut.json": MANY.slice(0, MANY.indexOf("Chat 2")) });
    await expect(card(page)).toContainText(/已导入 2 个对话.*cut.json 只读取了一部分/);
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await choose(page, { "conversations.json": MANY });
    await expect(card(page)).toContainText(/已导入 23 个对话.*浏览器拒绝继续存储/);
  });
});
