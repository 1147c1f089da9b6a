import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { button, composer, replies, say, submit } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const questions = (page: Page) => page.getByTestId("question-text");
const list = (page: Page) => page.getByRole("navigation", { name: "Chats" });
const stored = async (page: Page) => (await page.request.get("/api/sync")).json();

async function act(page: Page, title: string, action: string) {
  await button(page, `Actions for ${title}`).click();
  await page.getByRole("menuitem", { name: action, exact: true }).click();
}

/** As on coming back to the tab, which asks the server at once. */
const lookAgain = (page: Page) => page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
const soon = (pages: Page[], check: () => Promise<unknown>) =>
  expect(async () => {
    await Promise.all(pages.map(lookAgain));
    await check();
  }).toPass({ intervals: [100], timeout: 15_000 });
const QUICK = { timeout: 600 };

test("a chat reaches another device at its address, two offline additions both stay, and deleting reaches both", async ({
  page,
  browser,
  site,
}) => {
  await page.goto("/");
  await say(page, "Hello");
  await expect(page).toHaveURL(/\/chat\/\w+$/);
  const other = await browser.newPage({ baseURL: site.url, viewport: page.viewportSize() });
  await other.goto(page.url());
  await soon([other], () => expect(replies(other)).toHaveText(["OK"], QUICK));

  const both = [page, other];
  for (const [at, device] of both.entries()) {
    await device.route("**/api/sync/*", (route) => route.abort());
    await say(device, `From ${at}`);
  }
  await act(other, "Hello", "Pin");
  for (const device of both) await device.unrouteAll();
  for (const device of both) {
    await soon(both, () => expect(device.getByText("2 / 2")).toBeVisible(QUICK));
    await expect(questions(device)).toHaveText(["Hello", "From 1"]);
    await expect(list(device)).toContainText("Pinned");
  }
  await button(other, "Previous version").click();
  await expect(questions(other)).toHaveText(["Hello", "From 0"]);
  await composer(other).fill("half typed");

  const address = page.url();
  await act(page, "Hello", "Delete");
  await soon(both, () => expect(questions(other)).toHaveCount(0, QUICK));
  await expect(other.getByRole("heading", { name: "This chat was deleted" })).toBeVisible();
  await button(page, "Deleted chats").click();
  await page.getByRole("button", { name: /Hello.*for good/ }).click();
  await button(page, "Delete for good").click();
  await soon(both, () =>
    expect(other.getByRole("heading", { name: "This chat is not in this browser" })).toBeVisible(QUICK),
  );
  expect([other.url(), (await stored(page)).chats]).toEqual([address, 0]);
  await other.getByRole("main").getByRole("button", { name: "New chat" }).click();
  await expect(composer(other)).toHaveValue("half typed");
  await other.close();
});

test.describe("with a tool that asks", () => {
  test.use({ siteOptions: { files: { "SOUL.md": "---\ntools: {todo: ask}\n---\nBe brief." } } });

  test("a device that answers an approval too late does not overwrite the finished reply", async ({
    page,
    browser,
    site,
    provider,
  }) => {
    provider.script({ toolCalls: [{ name: "todo", arguments: { items: [{ text: "Ship it" }] } }] }, "Finished.");
    await page.goto("/");
    await submit(page, "Plan");
    await expect(button(page, "Approve")).toBeVisible();
    const late = await browser.newPage({ baseURL: site.url });
    await late.goto(page.url());
    await soon([late], () => expect(button(late, "Approve")).toBeVisible(QUICK));
    await late.route("**/api/sync/*", (route) => route.abort());
    await button(page, "Approve").click();
    await expect(replies(page)).toHaveText("Finished.");
    await button(late, "Approve").click();
    await expect(late.getByRole("article").getByRole("button", { name: "Retry" })).toBeVisible();
    await late.unrouteAll();
    await soon([page, late], () => expect(replies(late)).toHaveText("Finished.", QUICK));
    await expect(replies(page)).toHaveText("Finished.");
    await late.close();
  });
});

test("Back and Forward walk through chats and pages, also with the server down", async ({ page, site }) => {
  await page.goto("/");
  await say(page, "One");
  const first = page.url();
  await button(page, "New chat").click();
  await say(page, "Two");
  await button(page, "New chat").click();
  await composer(page).fill("unsent");
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByText("npm start -- --host 0.0.0.0")).toBeVisible();
  await button(page, "One").click();
  await expect(page).toHaveURL(first);
  await page.reload();
  await expect(questions(page)).toHaveText("One");
  await expect(page).toHaveTitle(/^One/);
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Your devices" })).toBeVisible();
  await page.goBack();
  await expect(composer(page)).toHaveValue("unsent");
  await page.goBack();
  await expect(questions(page)).toHaveText("Two");
  await site.stop();
  await page.goBack();
  await expect(questions(page)).toHaveText("One");
  await page.goForward();
  await expect(questions(page)).toHaveText("Two");
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);

    test("once the server is opened to others, it says who can read its chats, and sends nothing without a yes", async ({
      page,
      site,
    }) => {
      await page.goto("/");
      await say(page, "Hello");
      await expect.poll(async () => (await stored(page)).chats).toBe(1);
      await page.goto("about:blank");
      await site.restart({ args: ["--public-url", "https://chat.example.org"] });
      expect(site.output()).toContain("1 stored on this server. Anyone with the owner's link or token can read them");
      await page.goto(site.link);
      await expect(page.getByText(/Students cannot|学生则不能/)).toBeVisible();
      const { seq } = await stored(page);
      await say(page, "More");
      await expectPresentable(page, "sync-question");
      await button(page, /^(Don't sync|不同步)$/).click();
      await page.goto("/settings#devices");
      const code = page.getByRole("img", { name: /QR|二维码/ });
      await expect(code).toBeInViewport();
      const plain = await code.innerHTML();
      expect((await stored(page)).seq).toBe(seq);
      await page.getByRole("checkbox", { name: /Sync this browser|同步此浏览器/ }).check();
      await expect.poll(async () => (await stored(page)).seq).toBeGreaterThan(seq);
      await page.getByRole("checkbox", { name: /token|令牌/ }).check();
      await expect.poll(() => code.innerHTML()).not.toBe(plain);
      await expectPresentable(page, "devices");
      await button(page, /^(Erase the server's copy|清除服务器上的副本)$/).click();
      await page
        .getByRole("dialog")
        .getByRole("button", { name: /Erase|清除/ })
        .click();
      await expect(page.getByTestId("sync-state")).toContainText(/ 0 /);
      await page.goto("/");
      await expect(questions(page)).toHaveText(["Hello", "More"]);
    });
  });
}
