import type { Page } from "@playwright/test";
import { commonText } from "../lib/client/translations/common";
import { replyText } from "../lib/client/translations/reply";
import { expect, test } from "./fixtures";
import { button, composer, editor, replies, settled, submit } from "./fixtures/chat";
import { scriptBytes } from "./fixtures/script-size";

const PACK = "**/_next/static/phrases/*";

/** Gives the text of every script that the page loads from now on. */
function watchScripts(page: Page): () => Promise<string> {
  const bodies: Promise<string>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") bodies.push(response.text());
  });
  return async () => (await Promise.all(bodies)).join("\n");
}

async function switchLanguage(page: Page): Promise<void> {
  await button(page, /^(切换到中文|Switch to English)$/).click();
}

for (const [place, locale] of ["en-US", "zh-CN"].entries()) {
  test.describe(`a phone in ${locale}`, () => {
    test.use({ locale, viewport: { width: 390, height: 844 }, hasTouch: true });

    test("keeps to its budget of script before the first message, in its own language only", async ({ page }) => {
      const scripts = watchScripts(page);
      await page.goto("/");
      await composer(page).fill("Hello");
      await page.waitForLoadState("networkidle");
      const bytes = await scriptBytes(page);
      expect(bytes).toBeGreaterThan(100_000);
      // In Brotli. The same script is about 200 KB in gzip, which a phone takes over plain HTTP.
      expect(bytes).toBeLessThanOrEqual(175_000);
      const text = await scripts();
      const pairs = [replyText.waiting, replyText.content_filter, commonText.loading];
      expect(pairs.filter((pair) => text.includes(pair[place] ?? ""))).toEqual(pairs);
      expect(pairs.filter((pair) => text.includes(pair[1 - place] ?? ""))).toEqual([]);
    });
  });
}

test("a change of language keeps what is typed, and a running reply", async ({ page, provider }) => {
  provider.script({ text: ["so far", " and more"], holdAfter: 1 });
  await page.goto("/");
  await submit(page, "q");
  await expect(replies(page)).toHaveText("so far");
  await expect(editor(page)).toBeVisible();
  await composer(page).fill("half a thought");

  await page.route(PACK, (route) => route.abort(), { times: 1 });
  await switchLanguage(page);
  await expect(page.getByText("Cannot reach the Soulscope server.")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "en");

  await switchLanguage(page);
  await expect(page.getByRole("textbox", { name: "消息" })).toHaveValue("half a thought");
  provider.release();
  await expect(replies(page)).toHaveText("so far and more");
  await settled(page);
  await switchLanguage(page);
  await expect(page.getByRole("textbox", { name: "Message" })).toHaveValue("half a thought");
});

test("phrases that fail to arrive are asked for again, and another page brings its own", async ({ page }) => {
  await page.setViewportSize({ width: 850, height: 800 });
  await page.route(PACK, (route) => route.abort(), { times: 1 });
  await page.goto("/");
  await composer(page).waitFor();
  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Lab", exact: true })).toBeVisible();
});

test("on a wide screen the composer takes a question before any script that loads on demand", async ({
  page,
  provider,
}) => {
  const html = await (await page.request.get("/")).text();
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(
    ({ pathname }) => pathname.endsWith(".js") && !html.includes(pathname),
    (route) => released.then(() => route.continue()),
  );
  provider.script("an answer");
  await page.goto("/", { waitUntil: "commit" });
  await submit(page, "q");
  await expect(button(page, "Stop")).toBeVisible();
  await expect(editor(page)).toHaveCount(0);
  release();
  await expect(page.getByTestId("question-text")).toHaveText("q");
  await expect(replies(page)).toHaveText("an answer");
  await expect(editor(page)).toBeVisible();
});
