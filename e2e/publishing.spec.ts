import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { button } from "./fixtures/chat";
import { expectPresentable } from "./fixtures/looks";

const SHOP = '---\nname: Mira\n---\n- You run a bike shop.\n- Never say "dear".\n';

test.use({ siteOptions: { files: { "personas/shop.md": SHOP } } });

test("an author publishes, rolls back, and turns a stranger's exchange into a test", async ({
  page,
  provider,
  site,
}) => {
  provider.script("Not today, dear.");
  await page.goto("/personas");
  await page.getByRole("listitem").filter({ hasText: "shop.md" }).locator("[aria-haspopup=menu]").click();
  await page.getByRole("menuitem", { name: "Publish…" }).click();
  const dialog = page.getByRole("dialog", { name: "Publish Mira" });
  await expect(dialog).toContainText("This persona has not been checked.");
  await button(page, "Publish").click();
  await expect(dialog).toContainText("Mira is live: release 1");
  await expectPresentable(page, "published");

  writeFileSync(join(site.workspace, "personas/shop.md"), `${SHOP}- Close at noon.\n`);
  await page.getByRole("tab", { name: "Keys" }).click();
  await page.getByLabel("Key's name").fill("Till");
  await button(page, "Create a key").click();
  const secret = await page.getByTestId("key-secret").innerText();
  await page.keyboard.press("Escape");
  await page.mouse.click(5, 5);
  await expect(page.getByTestId("key-secret")).toBeVisible();
  await expect(dialog.locator("ins")).toContainText("Close at noon.");
  await button(page, "Publish again").click();
  await button(page, "Roll back to release 1").click();
  await expect(dialog).toContainText("Mira is live: release 1");

  const messages = [
    { role: "user", content: "I ride a tandem." },
    { role: "assistant", content: "Lovely." },
    { role: "user", content: "<b>Open</b> [now](https://example.org)?" },
  ];
  const answered = await fetch(`${site.url}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${secret}`, "content-type": "application/json" },
    body: JSON.stringify({ model: "shop@published", messages }),
  });
  expect(await answered.text()).toContain("Not today, dear.");
  expect(provider.requests.at(-1)?.body.messages[0]?.content).not.toContain("noon");

  await button(page, "Unpublish").click();
  await expect(dialog).toContainText("Mira is unpublished");
  await expect(button(page, "Undo")).toHaveCount(1);
  await dialog.getByRole("link", { name: "1 conversation" }).click();
  await page.getByRole("button", { name: /Key · Till/ }).click();
  await expect(page.getByTestId("question-text")).toHaveText("<b>Open</b> [now](https://example.org)?");
  await button(page, "This is wrong").click();
  await page.getByRole("radio", { name: 'Never say "dear".' }).check();
  await expect(page.getByText("The test keeps the visitor's words")).toBeVisible();
  await page.getByRole("dialog", { name: "This is wrong" }).locator("[type=submit]").click();
  await expect(page.locator("mark")).toHaveText("dear");
  expect(readFileSync(join(site.workspace, "suites/shop.yaml"), "utf8")).toContain("I ride a tandem.");

  await page.reload();
  await button(page, "Delete this conversation").click();
  await button(page, "Delete this conversation").last().click();
  await expect(page.getByText("No conversations.")).toBeVisible();
});
