import { readFileSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { button, editor, lastSent, openEditor, replaceInEditor, replies, say } from "./fixtures/chat";
import { pick } from "./fixtures/shell";

test.use({ siteOptions: { files: { "SOUL.md": "one\ntwo\nthree" } } });
test.beforeEach(async ({ page, provider }) => {
  provider.script((body) => `as ${body.messages[0].content.split("\n")[0]}`);
  await page.goto("/");
  await openEditor(page);
});

test("Lost draft: an unsaved draft is used, marked, kept over a reload, and then saved", async ({
  page,
  provider,
  site,
}) => {
  const file = join(site.workspace, "SOUL.md");
  await replaceInEditor(page, "Draft text");
  await page.reload();
  await expect(editor(page)).toHaveText("Draft text");
  await say(page, "q");
  expect(lastSent(provider)).toEqual(["Draft text", "q"]);
  await expect(page.getByRole("article").getByText("unsaved draft")).toBeVisible();
  expect(readFileSync(file, "utf8")).toBe("one\ntwo\nthree");
  await editor(page).press("ControlOrMeta+s");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(readFileSync(file, "utf8")).toBe("Draft text");
});

test("Shared edit buffer: each persona keeps its own draft", async ({ page }) => {
  const picker = page.getByRole("combobox", { name: "Persona" });
  await replaceInEditor(page, "Draft A");
  await pick(picker, "pirate");
  await expect(editor(page)).toContainText("Captain Flint");
  await replaceInEditor(page, "Draft B");
  await pick(picker, "soul");
  await expect(editor(page)).toHaveText("Draft A");
});

test("a change on disk shows, and is merged with a draft without losing either", async ({ page, site }) => {
  const file = join(site.workspace, "SOUL.md");
  writeFileSync(file, "one\ntwo\nthree\nfour");
  await expect(editor(page)).toContainText("four");
  await replaceInEditor(page, "ONE\ntwo\nthree\nfour");
  writeFileSync(file, "one\ntwo\nthree\nFOUR");
  await button(page, "Merge both").click();
  await button(page, "Save").click();
  await expect.poll(() => readFileSync(file, "utf8")).toBe("ONE\ntwo\nthree\nFOUR");
});

test("one click asks again with the edit, and shows both replies", async ({ page }) => {
  await say(page, "q");
  await replaceInEditor(page, "edited");
  await button(page, "Ask again with this").click();
  await expect(page.getByTestId("side")).toHaveText([/Before.*as one/, /After.*as edited/]);
});

test("a missing SOUL.md is named, and one click restores it and answers", async ({ page, site }) => {
  unlinkSync(join(site.workspace, "SOUL.md"));
  await say(page, "q");
  const alert = page.getByRole("article").getByRole("alert");
  await expect(alert).toContainText("SOUL.md does not exist");
  await alert.getByRole("button", { name: "Restore the shipped persona" }).click();
  await expect(replies(page)).toHaveText("as ## Role");
});
