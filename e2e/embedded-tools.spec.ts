import { readEvents } from "../lib/testing/events";
import { getTinyModel, TINY_MODEL_ID } from "../lib/testing/tiny-model";
import { expect, test } from "./fixtures";
import { button, replies, submit } from "./fixtures/chat";

test.beforeEach(async ({ site }) => {
  test.setTimeout(600_000);
  const { reason } = await getTinyModel("the forced call on the real tiny model");
  test.skip(reason !== undefined, reason);
  await site.restart({
    useProvider: false,
    env: { SOULSCOPE_EMBEDDED_MODEL: TINY_MODEL_ID, SOULSCOPE_MODELS: process.env.SOULSCOPE_MODELS },
    files: {
      "config.yaml": "model:\n  temperature: 0\n  max_tokens: 48\n",
      "SOUL.md": "---\ntools: [get_current_time, todo]\n---\nYour name is Alex.",
    },
  });
});

test("POST /api/chat: the real tiny model completes a forced call, and reuses its prompt for the answer", async ({
  site,
}) => {
  const body = JSON.stringify({
    messages: [{ role: "user", content: "Plan a picnic." }],
    tool_choice: { type: "function", function: { name: "todo" } },
    max_tokens: 128,
  });
  const events = await readEvents(fetch(`${site.url}/api/chat`, { method: "POST", body }));
  const ofType = (type: string) => events.filter((event) => event.type === type);
  expect(ofType("tool_result")).toMatchObject([{ name: "todo", content: expect.stringMatching(/^\[.\] /) }]);
  expect(ofType("text").length).toBeGreaterThan(0);
  const [call, answer] = ofType("spent");
  expect(answer.cached).toBeGreaterThanOrEqual(call.prompt);
  expect(events.at(-1).type).toBe("done");
});

test("the real tiny model answers from a tool that the composer forced", async ({ page }) => {
  await page.goto("/");
  await button(page, "Extra instructions").click();
  await page.getByRole("combobox", { name: "Tool to use first" }).selectOption("get_current_time", { timeout: 10_000 });
  await page.keyboard.press("Escape");
  await submit(page, "What is the date today?");
  await expect(button(page, "Send")).toBeVisible({ timeout: 120_000 });
  await expect(page.getByRole("main")).toContainText("get_current_time");
  // Only the tool's result can have told it the year.
  await expect(replies(page).last()).toContainText(String(new Date().getFullYear()));
});
