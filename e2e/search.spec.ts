import { expect, test } from "./fixtures";
import { button, say } from "./fixtures/chat";
import { expectPresentable } from "./fixtures/looks";

function archive() {
  const line = Array.from({ length: 200 }, (_, at) => ({
    id: `m${at}`,
    parentId: at ? `m${at - 1}` : null,
    createdAt: at + 1,
    ...(at % 2 ? { role: "assistant", outcome: "done" } : { role: "user" }),
    content: at === 61 ? `${"Line.\n\n".repeat(60)}Let **Kafka** feed Postgres.` : `Message ${at}`,
  }));
  const aside = {
    id: "aside",
    parentId: "m0",
    createdAt: 500,
    role: "assistant",
    outcome: "done",
    content: "迁移之前先备份数据库。",
  };
  const chat = {
    id: "long",
    title: "Long",
    personaId: "soul",
    headId: "m199",
    createdAt: 1,
    updatedAt: 1,
    messages: [...line, aside],
  };
  const buffer = Buffer.from(JSON.stringify({ format: "soulscope-chats", version: 1, chats: [chat] }));
  return { name: "chats.json", mimeType: "application/json", buffer };
}

test("search finds words in any order and on any branch, stays current, and opens at the match", async ({
  page,
  provider,
}) => {
  await page.goto("/");
  const list = page.getByRole("navigation", { name: "Chats" });
  await list.locator("input[type=file]").setInputFiles(archive());
  await expect(page.getByText("Message 199")).toBeVisible();
  await page.reload();
  const search = list.getByRole("searchbox");
  await search.fill("postgres kafka");
  await list.getByRole("button", { name: /^Long/ }).click();
  await expect(page.locator("strong", { hasText: "Kafka" })).toBeInViewport();
  const marked = () => page.evaluate(() => [...(CSS.highlights.get("search-match") ?? [])].map(String));
  await expect.poll(marked).toEqual(["Kafka", "Postgres"]);
  await expectPresentable(page, "search");
  await expect(page.getByText("Message 199")).toHaveCount(0);
  await say(page, "Go on");
  await expect(page.getByText("Go on", { exact: true })).toBeInViewport();

  await search.fill("数据库迁移");
  await list.getByRole("button", { name: /^Long/ }).click();
  await expect(page.getByTestId("reply-text")).toHaveText("迁移之前先备份数据库。");

  await search.fill("zebra yak");
  await expect(list).toContainText("No chat holds those words.");
  provider.script("A yak and a zebra.");
  await button(page, "New chat").click();
  await say(page, "Animals");
  await expect(list.getByRole("button", { name: /^Animals/ })).toContainText("A yak and a zebra.");
});
