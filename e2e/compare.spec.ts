import sharp from "sharp";
import { getTinyModel, TINY_MODEL_ID } from "../lib/testing/tiny-model";
import { expect, test } from "./fixtures";
import { button, downloaded, openEditor, replaceInEditor, replies, say, settled, submit } from "./fixtures/chat";
import { pick } from "./fixtures/shell";

const byPersona = (body) => (body.messages[0].role === "system" ? "with" : "without");

test("each column has its own history, figures and messages", async ({ page, provider }) => {
  provider.script(byPersona);
  await page.goto("/compare");
  await say(page, "q1");
  await say(page, "q2");
  await expect(replies(page)).toHaveText(["without", "with", "without", "with"]);
  const histories = provider.requests.slice(2).map(({ body }) => body.messages.slice(-3).map(({ content }) => content));
  expect(histories.sort()).toEqual([
    ["q1", "with", "q2"],
    ["q1", "without", "q2"],
  ]);
  const cell = page.getByTestId("cell").nth(1);
  await cell.getByText("Messages sent").click();
  await expect(cell).toContainText(/tokens were sent, and 1 came back\. The first took [\d.]+ m?s/);
  await expect(cell.getByText(/Your name is Alex/)).toBeVisible();
  await expect(page.getByTestId("difference").first()).toHaveText(
    /^The replies are about as long: 1 word\. Alex costs ≈\d+ tokens in every request\.$/,
  );
  await page.reload();
  await expect(replies(page)).toHaveCount(4);
});

test("a column takes a draft or another persona, and one failure leaves the others", async ({ page, provider }) => {
  await page.goto("/");
  await openEditor(page);
  await replaceInEditor(page, "DRAFT");
  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page.getByLabel("Use the unsaved draft")).toBeChecked();
  await button(page, "Add column").click();
  await pick(page.getByLabel("Persona of column 3"), "pirate");
  provider.script(({ messages }) =>
    /pirate/.test(messages[0].content) ? { status: 402, body: {} } : messages[0].content,
  );
  await say(page, "q");
  await expect(replies(page)).toHaveText(["q", "DRAFT"]);
  provider.script("Arrr");
  await page.getByTestId("cell").nth(2).getByRole("button", { name: "Retry" }).click();
  await expect(replies(page)).toHaveText(["q", "DRAFT", "Arrr"]);
});

test("a follow-up says what it carries and which column lacks it, and a stopped cell has Retry", async ({
  page,
  provider,
}) => {
  await page.goto("/compare");
  await say(page, "q1");
  await button(page, "Add column").click();
  provider.script({ text: ["half", "!"], holdAfter: 1 });
  await submit(page, "q2");
  await expect(replies(page)).toHaveCount(5);
  await button(page, "Stop").click();
  const row = page.getByRole("article").last();
  await expect(row).toContainText("It carries the row before it, “q1”.");
  await expect(row.getByText(/was not sent/)).toHaveCount(1);
  await expect(row.getByTestId("cell").last()).toContainText("This column was not sent the earlier question");
  provider.script("whole");
  await button(page, "Retry").first().click();
  await expect(row.getByTestId("reply-text")).toHaveText(["whole", "half", "half"]);
});

test.describe("a bike shop, on a phone", () => {
  const shop = "---\nname: Spokes\nstarters: [Do you fix flats?]\n---\nYou run a bike shop.";
  test.use({ viewport: { width: 390, height: 844 }, siteOptions: { files: { "SOUL.md": shop } } });

  test("is asked its own question, and the row saves as a picture with its cards side by side", async ({
    page,
    provider,
  }) => {
    provider.script((body) => (byPersona(body) === "with" ? "Spokes does." : "I am a model, and have no `tools`."));
    await page.goto("/compare");
    const own = page.getByRole("button", { name: /^Do you fix flats\?/ });
    await own.waitFor();
    await expect(page.getByRole("heading", { name: /^One question/ })).toBeInViewport();
    await own.click();
    await expect(page.getByText("Spokes wrote 2 words, and the bare model 8.")).toBeVisible();
    const picture = sharp(await downloaded(page, () => button(page, "Save as a picture").click()));
    const { format, width, height } = await picture.metadata();
    expect([format, width, height < 800]).toEqual(["png", 2160, true]);
    const right = await picture.extract({ left: 1100, top: 200, width: 1000, height: 200 }).toBuffer();
    expect((await sharp(right).stats()).channels[0].min, "ink in the second card").toBeLessThan(80);

    await button(page, "Why this?").click();
    await expect(page.getByRole("group", { name: "Why this?" })).toBeVisible();
    const again = sharp(await downloaded(page, () => button(page, "Save as a picture").click()));
    expect((await again.metadata()).height, "the explanation is left out").toBe(height);
  });
});

test.describe("a Chinese reader", () => {
  test.use({ locale: "zh-CN" });

  test("is offered the Chinese twin, and one click runs the standard questions in Chinese", async ({
    page,
    provider,
  }) => {
    await page.goto("/");
    await button(page, "改用中文版 Alex").click();
    await button(page, "对比有无人设").click();
    await expect(replies(page)).toHaveCount(8);
    await expect(page.getByRole("heading", { name: "第一个产品用 PostgreSQL 还是 MongoDB？" })).toBeAttached();
    await expect(page.getByText(/^留意/)).toHaveCount(4);
    const lengths = provider.requests.map(({ body }) => body.messages.length);
    expect(lengths.sort()).toEqual([1, 1, 1, 1, 2, 2, 2, 2]);
    expect(provider.requests.filter(({ body }) => body.messages[0].content.includes("你的名字叫 Alex"))).toHaveLength(
      4,
    );
  });
});

test("on the real tiny model, the persona gives it the name Alex", async ({ page, site }) => {
  test.setTimeout(600_000);
  const { reason } = await getTinyModel("the comparison on the real tiny model");
  test.skip(reason !== undefined, reason);
  await site.restart({
    useProvider: false,
    env: { SOULSCOPE_EMBEDDED_MODEL: TINY_MODEL_ID, SOULSCOPE_MODELS: process.env.SOULSCOPE_MODELS },
    files: { "config.yaml": "model:\n  temperature: 0\n  max_tokens: 32\n" },
  });
  await page.goto("/compare");
  await page.getByRole("textbox").fill("What is your name?");
  await page.keyboard.press("Enter");
  await expect(replies(page).nth(1)).toContainText("Alex", { timeout: 120_000 });
  await settled(page);
  await expect(replies(page).first()).not.toContainText("Alex");
  await button(page, "Messages sent").first().click();
  await expect(page.getByTestId("cell").first()).toContainText("the model's template adds its own");
  await expect(page.getByText(/Only Alex's reply says “Alex”\. Alex costs \d+ tokens/)).toBeVisible();
});

test("a long reply in one column does not scroll the short one out of view", async ({ page, provider }) => {
  provider.script((body) => (byPersona(body) === "with" ? "short" : { text: Array(80).fill("Long.\n\n"), delayMs: 2 }));
  await page.goto("/compare");
  await say(page, "q1");
  await say(page, "q2");
  await expect(replies(page).last()).toBeInViewport();
});
