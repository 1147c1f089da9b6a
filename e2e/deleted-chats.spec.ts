import { expect, test } from "./fixtures";
import { button, composer, replies, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";
import { showSidebar } from "./fixtures/shell";

async function remove(page, title) {
  await page.getByRole("button", { name: new RegExp(`(Actions for |“)${title}`) }).click();
  await page.getByRole("menuitem", { name: /^(Delete|删除)$/ }).click();
}

test("a deleted chat leaves Up at once, waits a month to be restored, and goes with its files when emptied", async ({
  page,
  request,
}) => {
  await page.goto("/");
  await say(page, "kept");
  await button(page, "New chat").click();
  await say(page, "secret");
  await button(page, "Answer again").click();
  await expect(page.getByText("2 / 2")).toBeVisible();
  const forgetting = page.waitForRequest("**/api/prompt-cache/*");
  await remove(page, "secret");
  const id = (await forgetting).url().split("/").at(-1);
  await request.put(`/api/chat-file?chat=${id}&path=a.txt`, { data: "text" });
  const files = async () => (await (await request.get(`/api/chat-folder?chat=${id}`)).json()).length;
  await expect(button(page, "Undo")).toBeVisible();
  await composer(page).press("ArrowUp");
  await expect(composer(page)).toHaveValue("kept");

  await page.clock.setSystemTime(Date.now() + 30 * 86_400_000);
  await page.reload();
  await button(page, "Deleted chats").click();
  await button(page, "Restore secret").click();
  await expect(page.getByText("2 / 2")).toBeVisible();
  expect(await files()).toBe(1);

  await remove(page, "secret");
  await button(page, "Deleted chats").click();
  await button(page, "Empty").click();
  await button(page, "Delete for good").click();
  await expect(page.getByText("Nothing is kept here.")).toBeVisible();
  await expect.poll(files).toBe(0);
  await page.reload();
  await button(page, "kept").click();
  await expect(replies(page)).toHaveCount(1);
  await expect(button(page, "Deleted chats")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use(LOOKS["chinese-dark-phone"]);

  test("Enter makes a new line, Arabic runs right to left, and the deleted chats fit", async ({ page, provider }) => {
    await page.goto("/");
    await composer(page).fill("أنا أستخدم Python كل يوم.");
    await composer(page).press("Enter");
    await expect(composer(page)).toHaveValue(/\n$/);
    await expect(composer(page)).toHaveCSS("direction", "rtl");
    expect(provider.requests).toEqual([]);
    await button(page, "发送").tap();
    await expect(page.getByTestId("question-text")).toHaveCSS("direction", "rtl");
    await showSidebar(page);
    await remove(page, "أنا");
    await button(page, "已删除的对话").tap();
    await expectPresentable(page, "deleted-chats");
  });
});
