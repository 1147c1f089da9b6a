import { expect, test } from "./fixtures";
import { button, downloaded, replies, say, settled, submit } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const SOUL = "---\nname: Bo\ntools: {get_current_time: allow, todo: ask}\nteams: all\n---\nPERSONA";
const plan = (text) => ({
  toolCalls: [{ name: "todo", arguments: { items: [{ text, status: "done" }, { text: "Ship it" }] } }],
});
test.use({ siteOptions: { files: { "SOUL.md": SOUL } } });
test.beforeEach(({ page }) => page.goto("/"));

test("a tool round trip shows as a folded card, stays in the history, and is exported", async ({ page, provider }) => {
  provider.script({ text: "Checking.", toolCalls: [{ name: "get_current_time", arguments: {} }] }, "It is late.");
  await say(page, "Time?");
  const card = page.getByTestId("call");
  await expect(card).toHaveText(/^get_current_time\s*done$/);
  await expect(replies(page)).toHaveText("It is late.");
  await page.reload();
  await card.getByRole("button").click();
  await expect(card).toContainText(/\d{4}-\d\d-\d\d/);
  await say(page, "Thanks");
  expect(provider.requests[2].body.messages.map(({ role }) => role)).toEqual([
    "system",
    "user",
    "assistant",
    "tool",
    "assistant",
    "user",
  ]);

  const buffer = await downloaded(page, () => button(page, "Export all").click());
  await button(page, "New chat").click();
  await page
    .getByRole("navigation", { name: "Chats" })
    .locator("input[type=file]")
    .setInputFiles({ name: "c.json", mimeType: "application/json", buffer });
  await expect(card).toContainText("done");
});

test("approve and refuse, across a reload and a restart", async ({ page, provider, site }) => {
  provider.script(plan("First plan"), plan("Second plan"), "Finished.");
  await say(page, "Plan");
  await site.restart();
  await page.reload();
  await expect(page.getByTestId("call")).toContainText('"text": "First plan"');
  await button(page, "Approve").click();
  await expect(page.getByTestId("call").last()).toContainText("Second plan");
  await button(page, "Refuse").click();
  await expect(replies(page)).toHaveText("Finished.");
  await expect(page.getByTestId("call")).toHaveText([/done$/, /refused$/]);
  await expect(page.getByTestId("call").last().getByRole("button")).toBeFocused();
  await expect(page.getByRole("list", { name: "Plan" })).toContainText("First plan");
});

for (const [team, names, calls] of [
  ["documentation", ["outline", "draft", "edit"], 4],
  ["product-analysis", ["users", "business", "engineering", "users · 2", "business · 2", "engineering · 2"], 7],
  ["code-review", ["risks", "correctness", "fixes"], 4],
] as const) {
  test(`@${team}: members stream live, the persona closes, and the totals count every call`, async ({
    page,
    provider,
  }) => {
    const usage = { prompt: 10, completion: 1 };
    let held = true;
    provider.script((body) =>
      body.tools ? { text: "Closing.", usage } : { text: ["live", " end"], holdAfter: held ? 1 : undefined, usage },
    );
    await submit(page, `@${team} please`);
    await expect(page.getByTestId("member").first().getByText("live", { exact: true })).toBeVisible();
    held = false;
    provider.release();
    await settled(page);
    await expect(replies(page)).toHaveText("Closing.");
    await expect(page.getByTestId("member").locator("summary")).toHaveText(names.map((name) => `${name}done`));
    await page.getByTestId("request-strip").click();
    await expect(page.getByTestId("overview")).toContainText(`this chat${calls * 10} in · ${calls} out`);
  });
}

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);
    test("cards, members and an approval are accessible and fit", async ({ page, provider }) => {
      provider.script((body) => (body.tools ? plan("Read the findings") : "A **finding**."));
      await say(page, "@code-review print(1)");
      await button(page, /^(Approve|批准)$/).click();
      await expect(page.getByTestId("call")).toHaveCount(3);
      await settled(page);
      await expectPresentable(page, "approval");
    });
  });
}
