import { expect, test } from "./fixtures";
import { button, composer, downloaded, lastSent, replies, say, settled, submit } from "./fixtures/chat";

async function openTab(context, path) {
  const tab = await context.newPage();
  await tab.goto(path);
  await expect(composer(tab)).toBeVisible();
  return tab;
}

test("each tab has its own new-chat draft, and a closed tab's goes to the next one", async ({ context }) => {
  const first = await openTab(context, "/");
  await composer(first).fill("first's");
  const second = await openTab(context, "/");
  await expect(composer(second)).toHaveValue("");
  await say(second, "second's");
  await first.reload();
  await button(first, "New chat").click();
  await expect(composer(first)).toHaveValue("first's");
  await first.close();
  await second.reload();
  await button(second, "New chat").click();
  await expect(composer(second)).toHaveValue("first's");
});

test("a second tab follows a running reply, waits for it, and can stop it", async ({ page, context, provider }) => {
  provider.script({ text: ["so far", " and more"], holdAfter: 1 }, { text: ["next", "!"], holdAfter: 1 });
  await page.goto("/");
  await submit(page, "q1");
  await expect(replies(page)).toHaveText("so far");
  const second = await openTab(context, "/");
  await expect(replies(second)).toHaveText("so far");
  await expect(button(second, "Stop")).toBeVisible();
  await expect(second.getByText(/Stopped|cut off/)).toHaveCount(0);
  await composer(second).fill("q2");
  await composer(second).press("Enter");
  await expect(composer(second)).toHaveValue("q2");
  provider.release();
  await settled(second);
  await composer(second).press("Enter");
  await expect(replies(page)).toHaveText(["so far and more", "next"]);
  expect(lastSent(provider).slice(1)).toEqual(["q1", "so far and more", "q2"]);
  await button(page, "Stop").click();
  for (const tab of [page, second]) await expect(tab.getByText("Stopped.")).toBeVisible();
});

test("two Compare tabs keep their own rows, and a cleared comparison can be restored", async ({ page, context }) => {
  const questions = (tab) => tab.getByRole("article").getByRole("heading");
  await page.goto("/compare");
  await say(page, "shared");
  const second = await openTab(context, "/compare");
  await say(page, "first's");
  await say(second, "second's");
  for (const tab of [page, second]) await tab.reload();
  await expect(questions(page)).toHaveText(["shared", "first's"]);
  await expect(questions(second)).toHaveText(["shared", "second's"]);

  await button(page, "Clear").click();
  await say(page, "afresh");
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Earlier comparisons" }).click();
  await page
    .getByRole("button", { name: /^Restore shared/ })
    .first()
    .click();
  await expect(questions(page)).toHaveText(["shared", "first's"]);
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Earlier comparisons" }).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/^afresh/, /^shared/]);
});

test("offline, the palette and Export work, and what needs the server says so and leaves the app standing", async ({
  page,
  context,
}) => {
  // The pickers' list is the last of the parts that are fetched once there is a chat.
  const fetched = page.waitForResponse(
    async (response) => response.url().endsWith(".js") && (await response.text()).includes("data-value"),
  );
  await page.goto("/");
  await say(page, "kept");
  await fetched;
  await context.setOffline(true);
  const run = async (name) => {
    await page.keyboard.press("Control+k");
    await page.getByRole("option", { name }).first().click();
  };
  expect(String(await downloaded(page, () => button(page, "Export all").click()))).toContain('"kept"');
  await run(/^New chat/);
  await expect(replies(page)).toHaveCount(0);
  await run(/^kept/);
  await run(/^Settings/);
  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page.getByTestId("toasts").getByText(/Cannot reach/)).toHaveCount(1);
  await run(/^Inspect/);
  await expect(page.getByRole("tabpanel", { name: "Request" })).toContainText("Cannot reach");
  await expect(replies(page)).toHaveText("OK");
  // The editor's own error stays in the panel, hidden, until the inspector has failed to load.
  const retry = page.getByRole("tabpanel").getByRole("button", { name: "Retry" });
  await expect(retry).toBeVisible();
  await context.setOffline(false);
  await retry.click();
  await expect(page.getByRole("tabpanel")).toContainText("The request as code");
});
