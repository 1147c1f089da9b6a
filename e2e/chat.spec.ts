import { expect, test } from "./fixtures";
import { button, composer, downloaded, editor, lastSent, replies, say, settled, submit } from "./fixtures/chat";

test.use({ siteOptions: { files: { "SOUL.md": "---\nname: Alex\nstarters: [Who are you?]\n---\nPERSONA" } } });
test.beforeEach(async ({ page, provider }) => {
  provider.script((body) => ({ text: `re ${body.messages.at(-1)?.content}`, usage: { prompt: 100, completion: 7 } }));
  await page.goto("/");
});

test("leaving the edit of a question returns the focus to its button", async ({ page }) => {
  await page.goto("/");
  await say(page, "First");
  await button(page, "Edit and resend").press("Enter");
  await page.getByRole("textbox", { name: "Edited question" }).press("Escape");
  await expect(button(page, "Edit and resend")).toBeFocused();
});

test("a starter is answered; figures show, and a reload keeps the chat and the unsent text", async ({ page }) => {
  await button(page, "Who are you?").click();
  await settled(page);
  await say(page, "more");
  await composer(page).fill("half a thought");
  await page.reload();
  await expect(replies(page)).toHaveText(["re Who are you?", "re more"]);
  await expect(page.getByRole("article").getByText("7 tokens")).toHaveCount(2);
  await expect(page.getByRole("article").last()).not.toContainText("scripted-model");
  await button(page, "Inspect the request").last().click();
  await expect(page.getByTestId("overview")).toContainText(
    /same as now · fingerprint [0-9a-f]{7}.*scripted-model.*4 messages.*2 sent.*100 in · 7 out.*200 in · 14 out/,
  );
  await expect(composer(page)).toHaveValue("half a thought");
});

test("Persona doubled: retry and edit make branches, and each request holds the persona once", async ({
  page,
  provider,
}) => {
  provider.script("first", "second", "edited");
  await say(page, "q");
  await button(page, "Answer again").click();
  await expect(replies(page)).toHaveText("second");
  expect(lastSent(provider)).toEqual(["PERSONA", "q"]);
  await button(page, "Previous version").click();
  await expect(replies(page)).toHaveText("first");

  await button(page, "Edit and resend").click();
  await page.getByLabel("Edited question").fill("q2");
  await page.keyboard.press("Enter");
  await expect(replies(page)).toHaveText("edited");
  expect(lastSent(provider)).toEqual(["PERSONA", "q2"]);
  await button(page, "Previous version").click();
  await expect(page.getByTestId("question-text")).toHaveText("q");
});

test("Silent trimming: of 13 rounds, the 3 oldest are marked as not sent", async ({ page, provider }) => {
  for (let round = 1; round <= 13; round++) await say(page, `q${round}`);
  expect(lastSent(provider)[1]).toBe("q4");
  await expect(page.getByText("3 earlier rounds were not sent")).toBeAttached();
  const marked = page.getByRole("article").filter({ has: page.getByText("not sent", { exact: true }) });
  await expect(marked.getByTestId("question-text")).toHaveText(["q1", "q2", "q3"]);
});

test("Role order: an error and an early stop stay out of the history", async ({ page, provider }) => {
  const refusal = { status: 401, body: { error: { message: "bad key" } } };
  provider.script(refusal, "fine", refusal, { text: "never", holdAfter: 0 }, "last");
  await say(page, "q1");
  await button(page, "Retry").click();
  await expect(replies(page)).toHaveText("fine");
  await say(page, "fails");
  await submit(page, "stopped");
  await expect.poll(() => provider.requests.length).toBe(4);
  await button(page, "Stop").click();
  await settled(page);
  await say(page, "q2");
  expect(lastSent(provider)).toEqual(["PERSONA", "q1", "fine", "q2"]);
});

test("reset and soul work as commands and bare words; blank input sends nothing", async ({ page, provider }) => {
  await say(page, "one");
  await say(page, "RESET");
  await expect(replies(page)).toHaveCount(0);
  await expect(page.getByTestId("request-strip")).not.toContainText("history");
  await say(page, "two");
  expect(lastSent(provider)).toEqual(["PERSONA", "two"]);
  await say(page, "/");
  await expect(replies(page)).toHaveCount(0);
  await expect(page.getByRole("navigation", { name: "Chats" }).getByRole("listitem")).toHaveText([/two/, /one/]);
  await say(page, "/Soul");
  await expect(editor(page)).toContainText("PERSONA");
  await composer(page).fill("  ");
  await composer(page).press("Enter");
  await say(page, "three");
  expect(provider.requests).toHaveLength(3);
});

test("Up and Down walk through earlier input, and return to what was being typed", async ({ page }) => {
  for (const text of ["one", "two\nlines"]) await say(page, text);
  await composer(page).fill("typing");
  for (const [key, text] of [
    ["Up", "two\nlines"],
    ["Up", "one"],
    ["Up", "one"],
    ["Down", "two\nlines"],
    ["Down", "typing"],
  ]) {
    await composer(page).press(`Arrow${key}`);
    await expect(composer(page)).toHaveValue(text);
  }

  // The draft outlives an edit of earlier input, a reload, and the sending of that input.
  for (const key of ["ArrowUp", "End", "!", "ArrowDown"]) await composer(page).press(key);
  await expect(composer(page)).toHaveValue("typing");
  await composer(page).press("ArrowUp");
  await page.reload();
  await composer(page).press("Enter");
  await expect(replies(page).last()).toContainText("!");
  await expect(composer(page)).toHaveValue("typing");
});

test("IME: the Enter that picks a candidate sends nothing, and a later one sends once", async ({ page, provider }) => {
  await composer(page).fill("你好");
  await composer(page).evaluate((field) => {
    const enter = (more) =>
      new KeyboardEvent("keydown", { key: "Enter", keyCode: 229, bubbles: true, cancelable: true, ...more });
    field.dispatchEvent(new CompositionEvent("compositionstart", { bubbles: true }));
    field.dispatchEvent(enter({ isComposing: true }));
    // Safari's order.
    const late = enter();
    field.dispatchEvent(new CompositionEvent("compositionend", { data: "你好", bubbles: true }));
    field.dispatchEvent(late);
  });
  await page.waitForTimeout(400);
  expect(provider.requests).toEqual([]);
  await composer(page).dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await expect(replies(page)).toHaveText("re 你好");
  expect(provider.requests).toHaveLength(1);
});

test("chats are renamed, searched, deleted with undo, exported and imported", async ({ page }) => {
  const list = page.getByRole("navigation", { name: "Chats" });
  const act = async (title, item) => {
    await button(page, `Actions for ${title}`).click();
    await page.getByRole("menuitem", { name: item }).click();
  };
  await say(page, "apples");
  await say(page, "关于数据库");
  await button(page, "New chat").click();
  await say(page, "pears");
  await act("apples", "Rename");
  await page.getByLabel("Chat title").fill("Fruit");
  await page.keyboard.press("Enter");
  await page.getByRole("searchbox").fill("数据库");
  await expect(list.getByRole("listitem")).toHaveText([/Fruit.*数据库/]);
  await page.getByRole("searchbox").fill("");

  expect(String(await downloaded(page, () => act("Fruit", "Export as Markdown")))).toMatch(
    /^# Fruit\n[\s\S]*re 关于数据库/,
  );
  const buffer = await downloaded(page, () => act("Fruit", "Export as JSON"));
  expect(String(buffer).match(/PERSONA/g)).toHaveLength(1);
  await act("Fruit", "Delete");
  await button(page, "Undo").click();
  await expect(replies(page)).toHaveCount(2);
  await act("Fruit", "Delete");
  await expect(list.getByRole("listitem")).toHaveCount(1);

  const upload = (content) =>
    list.locator("input[type=file]").setInputFiles({ name: "c.json", mimeType: "application/json", buffer: content });
  await upload(Buffer.from("{}"));
  await expect(page.getByText(/Nothing was imported/)).toBeVisible();
  await upload(Buffer.from(`\uFEFF${buffer}`, "utf16le"));
  await expect(page.getByText("Imported 1 chat.")).toBeVisible();
  await page.reload();
  await expect(replies(page)).toHaveText(["re apples", "re 关于数据库"]);
});
