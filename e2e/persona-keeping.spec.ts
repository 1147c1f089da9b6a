import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { button, editor, lastSent, openEditor, replaceInEditor, say } from "./fixtures/chat";
import { expectPicked, pick } from "./fixtures/shell";

const MIRA = "---\nname: Mira\n---\none\ntwo\nthree";
test.use({ viewport: { width: 1280, height: 800 }, siteOptions: { files: { "personas/mira.md": MIRA } } });

const goTo = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).first().click();

async function editMira(page: Page): Promise<void> {
  await page.goto("/personas");
  await button(page, "Edit Mira").click();
  await expect(editor(page)).toContainText("three");
}

test("a deleted persona comes back from the trash with its draft, and its namesake starts clean", async ({ page }) => {
  await page.goto("/");
  await openEditor(page);
  await page.getByRole("tab", { name: "Request" }).click();
  await goTo(page, "Personas");
  await button(page, "Edit Mira").click();
  await replaceInEditor(page, "Discarded");
  await button(page, "Discard").click();
  await replaceInEditor(page, "Unsaved");

  await goTo(page, "Personas");
  await button(page, "More for Mira").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "New persona").click();
  await page.getByLabel("Name", { exact: true }).fill("Mira");
  await page.keyboard.press("Enter");
  await expect(editor(page)).toContainText("Your name is Mira.");
  await button(page, "History").click();
  await expect(page.getByText("There is no other version yet.")).toBeVisible();

  await page.goto("/personas/trash");
  await button(page, "Restore Mira").click();
  await expect(page.getByText("Restored as mira-2.md.")).toBeVisible();
  await button(page, "Restore Draft of Mira").click();
  await expect(page.getByText("The draft is back in the editor")).toBeVisible();
  await page.getByText("Show the text").click();
  await expect(page.getByRole("main").getByText("Unsaved", { exact: true })).toBeVisible();
  await button(page, "Empty the trash").click();
  await page.getByRole("dialog").getByRole("button", { name: "Empty the trash" }).click();
  await expect(page.getByText("The trash is empty.")).toBeVisible();
  await page.goto("/");
  await pick(page.getByRole("combobox", { name: "Persona" }), "mira-2");
  await expect(editor(page)).toHaveText("Discarded");
});

test("a chat, a draft and a column follow a rename that was made elsewhere", async ({ page, provider, request }) => {
  await editMira(page);
  await say(page, "Hi");
  await replaceInEditor(page, `${MIRA}\nfour`);
  await page.goto("/compare");
  const column = page.getByRole("combobox", { name: /persona/i }).last();
  await expectPicked(column, "mira");
  await pick(column, "mira");
  await request.post("/api/personas/mira/rename", { data: { name: "Nova" } });
  // The page is left before the draft can take in the new name.
  await page.route("**/api/personas/nova", (route) => route.abort());
  await page.reload();
  await expectPicked(column, "nova");
  await page.goto("about:blank");
  await page.unrouteAll();

  await page.goto("/");
  await expectPicked(page.getByRole("combobox", { name: "Persona" }), "nova");
  await expect(editor(page)).toContainText("name: Nova");
  await expect(button(page, "Save")).toBeEnabled();
  await say(page, "Again");
  expect(lastSent(provider).slice(0, 2)).toEqual(["one\ntwo\nthree\nfour", "Hi"]);
});

test("a long conflict shows its ways out, and markers are not saved unasked", async ({ page, site }) => {
  const file = join(site.workspace, "personas/mira.md");
  const clash = async (word: string): Promise<void> => {
    await replaceInEditor(page, `Mine ${word}`);
    writeFileSync(file, `Theirs ${word}\n`.repeat(60));
    for (const name of ["Merge both", "Save mine as a copy", "Discard"])
      await expect(button(page, name)).toBeInViewport({ ratio: 1 });
  };
  await editMira(page);
  await clash("first");
  await button(page, "Save mine as a copy").dblclick();
  await expect(editor(page)).toContainText("Theirs first");
  expect(readdirSync(join(site.workspace, "personas")).filter((name) => name.includes("copy"))).toHaveLength(1);

  await button(page, "Add-ons").click();
  await clash("second");
  await button(page, "Merge both").click();
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toContainText("still holds a merge's markers");
  expect(readFileSync(file, "utf8")).not.toContain("<<<<<<<");
  await button(page, "Save with the markers").click();
  await expect.poll(() => readFileSync(file, "utf8")).toContain("<<<<<<<");
});

async function undoInWorkbench(page: Page): Promise<void> {
  const text = (n: number) => page.getByLabel(`Text of message ${n}`);
  await page.goto("/workbench");
  await button(page, "Delete message 1").click();
  await text(1).fill("Typed since");
  await button(page, "Undo").click();
  await expect(text(1)).toHaveValue(/^Your name is Alex/);
  await expect(text(2)).toHaveValue("Typed since");

  await button(page, "Reset").click();
  await text(2).fill("After the reset");
  await button(page, "Undo").click();
  await expect(text(2)).toHaveValue("Typed since");
  await page.reload();
  await button(page, "Switch to my other edits").click();
  await expect(text(2)).toHaveValue("After the reset");
}

async function testAndKeepConnection(page: Page, baseUrl: string): Promise<void> {
  await page.goto("/settings");
  await page.getByLabel("Service").selectOption("custom");
  await page.getByLabel("Name").fill("Lab");
  await page.getByLabel("Base URL").fill(baseUrl);
  await page.getByLabel("Model", { exact: true }).fill("small");
  await button(page, "Test connection").evaluate((element) => element.scrollIntoView({ block: "end" }));
  await button(page, "Test connection").click();
  await expect(page.getByRole("form").getByRole("status")).toBeInViewport({ ratio: 1 });

  await page.getByLabel("Name").press("Enter");
  await button(page, "Remove Lab").dblclick();
  await expect(page.getByRole("dialog")).toContainText("Its key");
  await button(page, "Cancel").click();
  await page.reload();
  await expect(button(page, "Edit Lab")).toBeVisible();
}

test("the workbench and the settings lose nothing by a slip", async ({ page, provider }) => {
  await test.step("Undo keeps what was typed since", () => undoInWorkbench(page));
  await test.step("a test answers in view, and removing asks first", () =>
    testAndKeepConnection(page, provider.baseUrl));
});
