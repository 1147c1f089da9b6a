import { expect, expectAccessible, test } from "./fixtures";
import { button, editor, lastSent, say } from "./fixtures/chat";
import { expectPicked, pick } from "./fixtures/shell";

test.use({ siteOptions: { files: { "personas/shop.md": "---\nname: Mira\n---\nFirst text." } } });

test("a chat with the published persona follows a new release, a rename and a deletion", async ({ page, provider }) => {
  provider.script(() => "Fine.");
  await page.goto("/");
  const post = (path: string, data = {}) => page.request.post(`/api/personas/${path}`, { data });
  await post("shop/publish");
  const { version } = await (await page.request.get("/api/personas/shop")).json();
  await page.request.put("/api/personas/shop", { data: { source: "---\nname: Mira\n---\nSecond text.", version } });
  await page.reload();
  const picker = page.getByRole("main").getByLabel("Persona", { exact: true });
  await pick(picker, "shop@published");
  await expect(picker).toContainText("Mira (published)");
  await expect(page.getByRole("heading", { name: "Mira", exact: true })).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Persona text, read-only" })).toHaveValue(/First text/);
  await expect(editor(page)).toHaveCount(0);
  await expectAccessible(page);
  await say(page, "one");
  expect(lastSent(provider)[0]).toContain("First text.");

  await post("shop/publish");
  await post("shop/rename", { name: "Store" });
  await page.reload();
  await expectPicked(picker, "store@published");
  await say(page, "two");
  expect(lastSent(provider)[0]).toContain("Second text.");

  const { receipt } = await (await page.request.delete("/api/personas/store")).json();
  await page.reload();
  await expect(page.getByText('"store" is not published.').first()).toBeVisible();
  await post("store/undelete", { receipt });
  await button(page, "Switch to store.md").click();
  await expect(editor(page)).toBeVisible();
});
