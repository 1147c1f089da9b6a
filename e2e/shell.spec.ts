import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./fixtures";
import { button, composer, downloaded, editor, replies, say } from "./fixtures/chat";
import { expectPicked, showSidebar } from "./fixtures/shell";

const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const picker = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });

async function expectUncovered(page: Page, parts: Locator[]): Promise<void> {
  const toast = await page.getByTestId("toasts").boundingBox();
  await expect(button(page, "Undo")).toBeInViewport({ ratio: 1 });
  for (const part of parts) {
    const { x, y, width, height } = await part.boundingBox();
    const apart =
      x + width <= toast.x || toast.x + toast.width <= x || y + height <= toast.y || toast.y + toast.height <= y;
    expect(apart, String(part)).toBe(true);
  }
}

test.describe("at 1280 by 800", () => {
  test.use({ viewport: { width: 1280, height: 800 } });

  test("the sidebar, the chat and the file fit, lead everywhere, and stay as they were left", async ({ page }) => {
    // The editor's code is held back until the composer has sent a message.
    await page.route("**/*.js", async (route) => {
      const response = await route.fetch({ headers: { "accept-encoding": "identity" } });
      if ((await response.text()).includes("cm-scroller")) await replies(page).waitFor();
      await route.fulfill({ response });
    });
    await page.goto("/");
    await say(page, "apples");
    await expect(page.getByRole("tab", { name: "SOUL.md", selected: true })).toBeVisible();
    await expect(editor(page)).toContainText("Your name is Alex");
    await expect(composer(page)).toBeFocused();
    const faces = () => [...document.fonts].filter(({ status }) => status === "loaded").map(({ family }) => family);
    await expect.poll(() => page.evaluate(faces)).toEqual(expect.arrayContaining(["Inter"]));
    await page.unrouteAll({ behavior: "wait" });
    await say(page, "/reset");
    await expectUncovered(page, [page.getByRole("main"), page.getByRole("tabpanel"), link(page, "Settings")]);

    await link(page, "Teach").click();
    await link(page, "Workbench").click();
    await expect(page).toHaveURL(/workbench/);
    await expect(link(page, "Teach")).toHaveAttribute("aria-current", "page");
    await button(page, "apples").click();
    await expect(replies(page)).toHaveCount(1);

    await button(page, "Hide the panel").click();
    await button(page, "Close the sidebar").click();
    await page.reload();
    await expect(replies(page)).toHaveCount(1);
    await expect(page.getByRole("tabpanel")).toBeHidden();
    await link(page, "Lab").hover();
    await expect(page.getByTestId("tooltip")).toHaveText("Lab");
  });

  test("keys pressed before a picker or the palette has loaded count, and the palette acts", async ({
    page,
    provider,
  }) => {
    await page.goto("/");
    await expect(editor(page)).toBeVisible();
    const holdScripts = async (work: () => Promise<void>): Promise<void> => {
      let release = () => {};
      const released = new Promise<void>((resolve) => (release = resolve));
      await page.route("**/*.js", (route) => released.then(() => route.continue()));
      await work();
      release();
    };
    await holdScripts(async () => {
      await picker(page, "Persona").focus();
      await page.keyboard.type("captain f\n");
    });
    await expectPicked(picker(page, "Persona"), "pirate");
    await expect(picker(page, "Persona")).toBeFocused();
    await page.keyboard.press("ArrowDown");
    await expect(page.getByRole("option", { selected: true })).toContainText("Captain Flint");
    await expectAccessible(page);
    await page.keyboard.type("no persona\n");
    await expectPicked(picker(page, "Persona"), "");

    await holdScripts(async () => {
      await composer(page).press("ControlOrMeta+k");
      await page.keyboard.type("dark");
    });
    await expect(page.getByRole("dialog").getByRole("option")).toHaveText([/Theme: dark/]);
    await page.keyboard.press("Enter");
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    await expect(composer(page)).toHaveValue("");
    const run = async (typed: string): Promise<void> => {
      await page.keyboard.press("ControlOrMeta+k");
      await page.getByRole("dialog").getByRole("combobox").fill(typed);
      await page.keyboard.press("Enter");
    };
    await run("切换模型 scripted");
    await expectPicked(picker(page, "Model"), "custom:scripted-model");
    provider.script("pears");
    await say(page, "q");
    expect(String(await downloaded(page, () => run("导出 markdown")))).toContain("pears");
    await run("language");
    await expect(button(page, "新对话")).toBeVisible();
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("late parts say when they cannot load, a menu works in the sheet, and toasts cover nothing", async ({
    page,
    context,
  }) => {
    await page.goto("/");
    await expect(page.getByRole("heading", { name: "Alex" })).toBeVisible();
    await context.setOffline(true);
    // By key, since two quick taps are a double click, which is one press.
    await picker(page, "Persona").press("Enter");
    await expect(page.getByTestId("toasts")).toContainText("Cannot reach");
    await context.setOffline(false);
    await picker(page, "Persona").tap();
    await page.getByRole("option", { name: /Captain Flint/ }).tap();
    await expectPicked(picker(page, "Persona"), "pirate");

    await say(page, "apples");
    await showSidebar(page);
    await button(page, "Actions for apples").press("Enter");
    await expect(page.getByRole("menuitem", { name: "Rename" })).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(button(page, "Actions for apples")).toBeFocused();
    await button(page, "Actions for apples").tap();
    await page.getByRole("menuitem", { name: "Delete" }).tap();
    await expectUncovered(page, [link(page, "Settings"), button(page, "New chat")]);
    await page.keyboard.press("Escape");
    await expectUncovered(page, [page.getByRole("main")]);
    await button(page, "Undo").tap();
    await expect(replies(page)).toHaveCount(1);
  });
});
