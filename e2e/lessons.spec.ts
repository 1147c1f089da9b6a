import type { Page } from "@playwright/test";
import { SCRIPTED_MODEL } from "../lib/testing/scripted-provider";
import { expect, test } from "./fixtures";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const takeaway = (page: Page) => page.getByRole("region", { name: /^(Takeaway|要点)$/ });
const replies = (page: Page) => page.getByTestId("reply-text");
const label = (page: Page) => page.getByText(new RegExp(`Recording, not live: ${SCRIPTED_MODEL}, .*20\\d\\d`));

test("a learner goes through a lesson alone", async ({ page, provider }) => {
  provider.script(({ messages }) => `I was told: ${messages[0]?.content.slice(0, 18)}`);
  await page.goto("/lessons");
  await page.getByRole("link", { name: /What a system prompt is/ }).click();
  await page.getByRole("button", { name: /Only the one/ }).click();
  await expect(takeaway(page)).toBeHidden();
  await button(page, "Run").click();
  await expect(replies(page)).toHaveText(["I was told: What is your name?", "I was told: Your name is Alex."]);
  await expect(takeaway(page)).toBeVisible();

  await button(page, "Next").click();
  await page.getByLabel("System message: Your own").fill("Your name is Robo.");
  await page.reload();
  await button(page, "Run").click();
  await expect(replies(page).last()).toHaveText("I was told: Your name is Robo.");
  for (const step of [3, 4]) {
    await button(page, "Next").click();
    await expect(page).toHaveURL(new RegExp(`step=${step}$`));
    await button(page, "Run").click();
    await expect(takeaway(page)).toBeVisible();
  }
  await expect(page.getByText(/System message: ≈?\d+ tokens/)).toHaveCount(2);
  await page.getByRole("link", { name: "All lessons" }).click();
  await expect(page.getByRole("region", { name: "A plan for 45 minutes" })).toBeVisible();
});

test("the workbench sends exactly its list", async ({ page, provider }) => {
  provider.script("Aye.");
  await page.goto("/workbench");
  await button(page, "Add a message").click();
  await expect(page.getByLabel("Text of message 3")).toBeFocused();
  await page.keyboard.type("Last word");
  await page.getByLabel("Role of message 3").selectOption("system");
  await button(page, "Move message 3 up").click();
  await expect(button(page, "Move message 2 up")).toBeFocused();
  await button(page, "Move message 2 down").click();
  await page.getByLabel("Send message 1").uncheck();
  await page.reload();
  await expect(page.getByLabel("Text of message 3")).toHaveValue("Last word");
  await button(page, "Send this list").click();
  await button(page, "Add the reply to the list").click();
  expect(provider.requests[0]?.body.messages).toEqual([
    { role: "user", content: "Who are you?" },
    { role: "system", content: "Last word" },
  ]);
  await expect(page.getByLabel("Text of message 4")).toHaveValue("Aye.");
  await expect(page.getByLabel("Role of message 4")).toHaveValue("assistant");
});

test("a clicker reveals and moves on, and a recording stands in for a failed run", async ({
  page,
  provider,
  context,
}) => {
  provider.script("I am Banana.");
  await page.goto("/lessons/6-not-a-lock");
  await button(page, "Present").click();
  await button(page, "Run").click();
  await button(page, "Save as a recording").click();
  await expect(replies(page)).toHaveCount(0);
  await page.keyboard.press("ArrowRight");
  await expect(replies(page)).toHaveText(["I am Banana."]);
  await expect(label(page)).toBeHidden();
  expect(provider.requests).toHaveLength(1);
  await page.keyboard.press("PageDown");
  await expect(page.getByText("Hidden until revealed")).toHaveCount(2);
  await page.keyboard.press("PageDown");
  await expect(page.getByTestId("cell")).toContainText(["I am Banana.", "Withheld by the server"]);
  await page.keyboard.press("PageUp");
  await expect(replies(page)).toHaveCount(0);
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/step=1$/);

  provider.script({ status: 401, body: "down" });
  await page.reload();
  await button(page, "Run").click();
  await expect(label(page)).toBeVisible();
  await expect(replies(page)).toHaveText(["I am Banana."]);

  await context.setOffline(true);
  await button(page, "Next").click();
  await expect(page.getByRole("heading", { name: "A check in code" })).toBeVisible();
  await button(page, "Back").click();
  await button(page, "Run again").click();
  await expect(page.getByText(/The live run failed. Cannot reach/)).toBeVisible();
  await expect(replies(page)).toHaveText(["I am Banana."]);
});

test("a Lab run is replayed, with its replies, when the server is gone", async ({ page, provider, context }) => {
  provider.script("Arrr, Flint of Paris, matey.");
  await page.goto("/lessons/5-prose-or-structure?step=2");
  await button(page, "Run").click();
  await button(page, "Save as a recording").click();
  await expect(button(page, "Play the recording")).toBeVisible();
  await page.reload();
  await expect(page.getByText("interval", { exact: true })).toBeVisible();
  await context.setOffline(true);
  await button(page, "Run").click();
  await expect(label(page)).toBeVisible();
  await button(page, "24/24").first().click();
  await expect(page.getByRole("dialog").getByText("Arrr, Flint of Paris, matey.")).toHaveCount(24);
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);
    test("the lessons are presentable", async ({ page, provider }) => {
      provider.script({ text: "My name is Alex.", usage: { prompt: 87, completion: 5, cached: 64 } });
      await page.goto("/lessons");
      await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(11);
      await expectPresentable(page, "lessons");
      await page.goto("/lessons/7-pipeline-and-cache?step=3");
      await button(page, /^(Run|运行)$/).click();
      await expect(takeaway(page)).toBeVisible();
      await expect(page.getByTestId("cell")).toContainText([/\D\d% /, /\D[89]\d% .*64/]);
      await expectPresentable(page, "lesson");
      await button(page, /^(Present|演示)$/).click();
      await page.keyboard.press("PageDown");
      await expect(takeaway(page)).toBeInViewport();
      await expectPresentable(page, "presenting");
      await page.goto("/workbench");
      await button(page, /^(Send this list|发送这个列表)$/).click();
      await expect(replies(page)).toBeVisible();
      await expectPresentable(page, "workbench");
    });
  });
}

test.describe("on a projector", () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  async function reveal(page: Page): Promise<void> {
    await page.keyboard.press("ArrowRight");
    await expect(takeaway(page)).toBeInViewport({ ratio: 1 });
    const box = page.locator("main > .overflow-y-auto");
    await expect.poll(() => box.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight)).toBe(0);
  }

  test("a tool's request, the code's answer and the reply are shown, live and recorded", async ({ page, provider }) => {
    provider.script(({ messages }) =>
      messages.at(-1)?.role === "tool" ? "So be it." : { toolCalls: [{ name: "get_current_time", arguments: "{}" }] },
    );
    await page.goto("/lessons/8-tools?step=2");
    await button(page, "Present").click();
    await reveal(page);
    const expectRound = async (): Promise<void> => {
      await expect(page.getByTestId("tool-request")).toContainText(["get_current_time({})", "get_current_time({})"]);
      await expect(page.getByTestId("tool-result")).toContainText([/Code ran it.*\d\d:\d\d/, /Code refused.*Denied/]);
      await expect(replies(page)).toHaveText(["So be it.", "So be it."]);
    };
    await expectRound();
    await button(page, "Save as a recording").click();
    await page.reload();
    await button(page, "Play the recording").click();
    await expectRound();
    expect(provider.requests).toHaveLength(4);
  });

  test("a tally and a Lab run are counted, and fit the screen", async ({ page, provider }) => {
    provider.script((_, index) => (index % 5 < 2 ? "Shakespeare" : "William Shakespeare"));
    await page.goto("/lessons/10-testing-a-rule");
    await button(page, "Present").click();
    await reveal(page);
    await expect(page.getByText("4 of 10 passed")).toBeVisible();
    await expect(page.getByRole("img", { name: "Failed" })).toHaveCount(6);

    await page.goto("/lessons/5-prose-or-structure?step=2");
    await button(page, "Present").click();
    await reveal(page);
    await expect(page.getByText(/Not enough evidence that/)).toBeInViewport();
  });
});
