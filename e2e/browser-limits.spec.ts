import { expect, test } from "./fixtures";
import { button, composer, downloaded, openEditor, replies, say, submit } from "./fixtures/chat";

test.beforeEach(({ provider }) => provider.script((body) => `re ${body.messages.at(-1)?.content}`));

test("Full storage: the app runs on, warns, and exports", async ({ page }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    IDBObjectStore.prototype.put = refuse;
    Storage.prototype.setItem = refuse;
  });
  await page.goto("/");
  await say(page, "one");
  await say(page, "two");
  await expect(replies(page)).toHaveText(["re one", "re two"]);
  await expect(page.getByText(/refused to store/)).toBeVisible();
  expect(String(await downloaded(page, () => button(page, "Export all chats").click()))).toContain("re two");
});

test("Two tabs: a stale tab's question becomes a branch, and both can be reached", async ({ page, context }) => {
  await page.goto("/");
  await say(page, "q1");
  const stale = await context.newPage();
  // A frozen tab hears nothing from the others, nor from the server.
  await stale.route("**/api/sync", (route) => route.abort());
  await stale.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }));
  await stale.goto("/");
  await expect(replies(stale)).toHaveCount(1);
  for (const round of [2, 3, 4, 5, 6]) await say(page, `a${round}`);
  await say(stale, "b2");

  await button(page, "Next version").click();
  await expect(replies(page)).toHaveText(["re q1", "re b2"]);
  await stale.reload();
  await button(stale, "Previous version").click();
  await expect(replies(stale).last()).toHaveText("re a6");
});

test("Plain HTTP on a LAN: sending and copying work without the secure APIs", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["randomUUID", "subtle"]) Reflect.deleteProperty(Crypto.prototype, name);
    Reflect.deleteProperty(Navigator.prototype, "clipboard");
  });
  await page.goto("/");
  await say(page, "q");
  await button(page, "Copy").last().click();
  await composer(page).press("ControlOrMeta+v");
  await expect(composer(page)).toHaveValue("re q");
});

test("Six connections: seven tabs, one streaming four columns, and none starves", async ({
  page,
  context,
  provider,
}) => {
  test.slow();
  provider.script((body) =>
    body.messages.at(-1)?.content === "hold" ? { text: ["held", "!"], holdAfter: 1 } : "free",
  );
  await page.goto("/compare");
  await expect(composer(page)).toBeVisible();
  await button(page, "Add column").click();
  await button(page, "Add column").click();
  await submit(page, "hold");
  await expect(replies(page)).toHaveText(Array(4).fill("held"));
  for (let opened = 0; opened < 6; opened++) {
    const tab = await context.newPage();
    await tab.goto("/");
    if (opened === 0) await openEditor(tab);
    await button(tab, "New chat").click();
    await say(tab, "q");
    await expect(replies(tab)).toHaveText("free");
  }
  provider.release();
  await expect(replies(page)).toHaveText(Array(4).fill("held!"));
});
