import { readFileSync } from "node:fs";
import type { Browser, BrowserContextOptions, Page } from "@playwright/test";
import { TOKEN, teacherAt } from "../lib/testing/classroom";
import { expect, type Site, test } from "./fixtures";
import { button, downloaded, openEditor, replaceInEditor, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
const LONG = "W".repeat(30);

test.use({ siteOptions: { env: { SOULSCOPE_TOKEN: TOKEN } } });

const startClass = (site: Site, title: string) => teacherAt(site.url).json("/api/classes", { json: { title } });
const change = (site: Site, id: string, json: object) =>
  teacherAt(site.url)(`/api/classes/${id}`, { method: "PUT", json });
const heading = (page: Page, name: string | RegExp) => page.getByRole("heading", { name });

/** Its errors, which include a failed hydration, fail the test. */
async function phoneOf(browser: Browser, site: Site, problems: string[], options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ ...PHONE, ...options, baseURL: site.url });
  context.on("weberror", (event) => problems.push(event.error().message));
  return context.newPage();
}

async function scan(phone: Page, { invitation, code }, nickname: string): Promise<void> {
  await phone.goto(`/join${invitation}`);
  await expect(phone.getByLabel(/Class code|课堂码/)).toHaveValue(code);
  await phone.getByLabel(/Nickname|昵称/).fill(nickname);
  await button(phone, /^(Join|加入)$/).click();
  await expect(phone.getByText(new RegExp(`(You are|你的昵称是) ${nickname}`))).toBeVisible();
}

test.describe("removed", () => {
  test("a removed student reads, exports and erases their work", async ({
    page,
    browser,
    site,
    provider,
    pageProblems,
  }) => {
    provider.script("A **kept** reply");
    const room = await startClass(site, "Tuesday");
    const phone = await phoneOf(browser, site, pageProblems);
    await scan(phone, room, LONG);
    await expectPresentable(phone, "long-nickname");
    expect(String(await downloaded(phone, () => button(phone, "Download your persona").click()))).toContain("Alex");
    await phone.goto("/");
    await openEditor(phone);
    await replaceInEditor(phone, "My own words");
    await button(phone, "Save").click();
    await expect(phone.getByText("Saved", { exact: true })).toBeVisible();
    await phone.keyboard.press("Escape");
    await say(phone, "A kept question");

    await openEditor(phone);
    await replaceInEditor(phone, "Too late");
    await expect(button(phone, "Save")).toBeEnabled();
    await change(site, room.id, { status: "ended" });
    await expect(phone.getByText("nothing more is saved in it")).toBeVisible();
    await expect(button(phone, "Save")).toBeDisabled();
    await expectPresentable(phone, "ended-editor");
    await button(phone, "Discard").click();
    await phone.keyboard.press("Escape");

    await page.setViewportSize(PHONE.viewport);
    await page.goto(`/class/${room.id}?token=${TOKEN}`);
    await button(page, `Remove ${LONG}`).click();
    await expectPresentable(page, "remove-long");
    await expect(button(page, "Cancel")).toBeInViewport({ ratio: 1 });
    await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
    await expect(phone.getByText("You are no longer in this class.")).toBeVisible();
    await phone.getByRole("link", { name: "See your persona and chats" }).click();
    await expect(heading(phone, "You are no longer in this class")).toBeVisible();
    await phone.getByText("Your persona", { exact: true }).click();
    await expect(phone.getByText("My own words")).toBeVisible();
    await phone.getByText("A kept question").click();
    await expect(phone.getByText("A kept reply")).toBeVisible();
    await expectPresentable(phone, "former");
    expect(String(await downloaded(phone, () => button(phone, "Download your persona").click()))).toBe("My own words");
    const { chats } = JSON.parse(String(await downloaded(phone, () => button(phone, "Export your chats").click())));
    expect(chats[0].messages.map(({ content }) => content).sort()).toEqual(["A **kept** reply", "A kept question"]);

    await button(phone, "Erase from this browser").click();
    await phone.getByRole("dialog").getByRole("button", { name: "Erase" }).click();
    await expect(heading(phone, "Erased from this browser")).toBeFocused();
    await phone.reload();
    await expect(heading(phone, "Erased from this browser")).toBeVisible();
    await expect(phone.locator("input[name=token]")).toHaveCount(0);
    await expectPresentable(phone, "erased");
    await expect(phone.getByRole("link", { name: /Join/ })).toBeVisible();
    await expect(phone.getByText("Tuesday")).toHaveCount(0);
    const left = await phone.evaluate(async () => [Object.keys(localStorage), await indexedDB.databases()]);
    expect(JSON.stringify(left)).not.toContain("student-");
    await phone.context().close();
  });
});

test.describe("deleted", () => {
  test("a deleted class is gone from Back and from other tabs, and its phones are told", async ({
    page,
    context,
    browser,
    site,
    pageProblems,
  }) => {
    const room = await startClass(site, "周二");
    const phone = await phoneOf(browser, site, pageProblems, LOOKS["chinese-dark-phone"]);
    await scan(phone, room, "Ann");
    await page.goto(`/class/${room.id}?token=${TOKEN}`);
    await page.getByRole("link", { name: "Choose a lesson" }).click();
    await expect(page).toHaveURL(/\/lessons$/);
    await page.getByRole("link", { name: "Class", exact: true }).click();
    await page.getByRole("link", { name: /周二/ }).click();
    const other = await context.newPage();
    await other.goto(`/class/${room.id}`);
    await expect(other.getByRole("row", { name: /Ann/ })).toBeVisible();
    await button(page, "More actions").click();
    await page.getByRole("menuitem", { name: /Delete/ }).click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /Delete/ })
      .click();
    await expect(page).toHaveURL(/\/class$/);
    await page.evaluate(() => history.go(-3));
    for (const tab of [page, other]) {
      await expect(tab.getByText("There is no such class.")).toBeVisible();
      await expect(tab.getByRole("row")).toHaveCount(0);
    }

    await expect(phone.getByText("这个课堂已被删除。")).toBeVisible();
    await expect(phone.getByText("你已不在这个课堂里")).toHaveCount(0);
    await expectPresentable(phone, "deleted-bar");

    const sample = JSON.parse(readFileSync("lib/testing/fixtures/v3/seat.json", "utf8"));
    await phone.evaluate((stored) => {
      for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
    }, sample);
    await phone.reload();
    await expect(phone.getByRole("heading", { level: 1 })).toHaveText("这个课堂已被删除");
    await expect(phone.getByRole("heading", { level: 2 })).toHaveText(["周二", "Last term"]);
    await expectPresentable(phone, "former");
    await button(phone, "以老师身份登录").click();
    await expect(phone.locator("input[name=token]")).toBeVisible();
    await phone.context().close();
  });
});

test.describe("new-code", () => {
  test("a new code leads to the new class, whose phones and chart outlast a restart", async ({
    page,
    browser,
    site,
    pageProblems,
  }) => {
    const [old, room] = [await startClass(site, "Monday"), await startClass(site, "Tuesday")];
    const phone = await phoneOf(browser, site, pageProblems);
    await scan(phone, old, "Ann");
    await phone.goto("about:blank");
    await change(site, old.id, { step: { lesson: "2-no-memory", step: 0 }, challenge: "challenge" });
    await phone.goto(`/join${old.invitation}`, { waitUntil: "networkidle" });
    await scan(phone, room, "Annie");
    await expect(heading(phone, "Tuesday")).toBeAttached();
    await phone.goto("/join");
    await expect(heading(phone, "Monday")).toBeVisible();
    await expectPresentable(phone, "earlier");
    await phone.goto("/class");

    await page.goto(`/class/${room.id}?token=${TOKEN}`);
    await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain(room.id);
    await page.goto("/lessons/1-system-prompt?step=2");
    await expect(heading(phone, "Swap the persona")).toBeVisible();
    await phone.reload();
    await site.stop();
    await button(page, /^(Back|Previous)/).click();
    await expect(page.getByText(/Cannot reach the Soulscope server/).first()).toBeVisible();
    await site.restart();
    await button(phone, /Only the one/).click({ timeout: 15_000 });
    await button(page, "Show the class's predictions").click();
    await expect(page.getByTestId("votes")).toHaveText(["0", "1", "0"], { timeout: 15_000 });
    await phone.context().close();
  });
});
