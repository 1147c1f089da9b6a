import fs from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const heading = (page: Page) => page.getByRole("main").getByRole("heading", { level: 2 });

test.use({ siteOptions: { env: { SOULSCOPE_TOKEN: "teacher" } } });

test("a lesson is written beside its preview, through a fault, a reload and a change on disk", async ({
  page,
  site,
  provider,
}) => {
  provider.script("Mango!");
  await page.request.get(site.link);
  await page.goto("/lessons");
  await button(page, "New lesson").click();
  await page.getByLabel("Title").fill("Fruit");
  await page.keyboard.press("Enter");
  await button(page, "Insert a step").click();
  await page.getByRole("menuitem", { name: "A check in code" }).click();
  await page.keyboard.type("No mango");
  await expect(heading(page)).toHaveText("No mango");
  await button(page, "Run").click();
  await expect(page.getByTestId("reply-text")).toHaveText(["Mango!"]);

  const text = page.getByRole("textbox", { name: "The lesson's text" });
  await text.press("ControlOrMeta+End");
  await page.keyboard.insertText("### Oops");
  await expect(text.locator(".cm-fault")).toHaveText("### Oops");
  await expect(page.getByText("This is the last text without a fault.")).toBeVisible();

  const file = path.join(site.workspace, "lessons/fruit.md");
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("title: Fruit", "title: Fruits"));
  await page.reload();
  await button(page, "Merge both").click();
  await page.getByRole("region", { name: "1 fault" }).getByRole("button").click();
  await page.keyboard.type("#");
  await button(page, "Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(fs.readFileSync(file, "utf8")).toMatch(/title: Fruits[\s\S]+## No mango[\s\S]+#### Oops/);

  const long = fs.readFileSync(file, "utf8") + "\n## More\n\nSome words.\n\n### Notes (4 min)\nFor you.\n".repeat(40);
  fs.writeFileSync(file, long);
  await page.reload();
  await text.click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("\nTwo\nlines\n");
  await page.keyboard.press("ControlOrMeta+s");
  await expect.poll(() => fs.readFileSync(file, "utf8")).toBe(`${long}\nTwo\nlines\n`);
});

test("a comparison becomes a step of a plan, and a phone follows the plan", async ({
  page,
  browser,
  site,
  provider,
}) => {
  provider.script("Hello.");
  await page.request.get(site.link);
  const { id, code } = await (await page.request.post("/api/classes", { data: { title: "Class" } })).json();
  await page.goto("/compare");
  await page.getByRole("textbox", { name: "Message" }).fill("Who goes there?");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("reply-text")).toHaveCount(2);
  await button(page, "Make this a lesson step").click();
  await expect(page.getByRole("region", { name: "Preview" }).getByRole("heading", { level: 2 })).toHaveText(
    "Who goes there?",
  );

  await page.request.post("/api/plans", { data: { title: "Monday" } });
  await page.goto("/lessons/plans/monday");
  await button(page, "Add steps").click();
  await page.getByText("My comparisons").click();
  await page.getByRole("button", { name: /Who goes there/ }).click();
  await page.getByText("The model remembers nothing").click();
  await page.getByRole("button", { name: /Why the cost grows/ }).click();
  await button(page, "Done").click();
  await expect(button(page, "Move down: Who goes there?")).toBeEnabled();
  await button(page, "Move down: Who goes there?").press("Enter");
  await expect(page.getByRole("list", { name: "Steps" }).getByRole("link")).toHaveText([
    "Why the cost grows",
    "Who goes there?",
  ]);
  await expect(button(page, "Move down: Who goes there?")).toBeFocused();
  await expect(page.getByText("2 steps · 7 min")).toBeVisible();

  const phone = await browser.newPage({ baseURL: site.url });
  await phone.request.post("/api/join", { data: { code, nickname: "Ada" } });
  await button(page, "Present").click();
  await page.getByRole("combobox").selectOption(id);
  await phone.goto("/lessons/2-no-memory");
  await expect(heading(phone)).toHaveText("Why the cost grows");
  await page.keyboard.press("PageDown");
  await expect(page.getByRole("region", { name: "Takeaway" })).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(heading(phone)).toHaveText("Who goes there?");
  await phone.getByRole("button", { name: /Alex/ }).first().click();
  await expect(phone.getByRole("button", { pressed: true, name: /Alex/ })).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(page.getByTestId("votes")).toHaveText(["0", "1"]);
  await phone.close();
});
