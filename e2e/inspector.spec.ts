import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { button, composer, editor, say, submit } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const PERSONA = "---\nname: Alex\nsections: all\ngreeting: Hello.\n---\n# Role\nYou are Alex.\n\n# Habits\nBe brief.\n";
const AWKWARD = 'It\'s "$HOME" and `ls`\n你好';

const unfold = (page: Page, title: string | RegExp) => page.locator("summary").filter({ hasText: title }).click();
const inspect = (page: Page) => button(page, /^(Inspect the request|查看请求)$/);
const shownBody = async (page: Page) => JSON.parse((await page.getByTestId("request-body").textContent()) ?? "");

test.describe("a plain persona", () => {
  test.use({
    siteOptions: { files: { "SOUL.md": "# Role\nPERSONA" } },
    permissions: ["clipboard-read", "clipboard-write"],
  });

  test("the next request is what is then sent, and the tabs work by keyboard", async ({ page, provider }) => {
    await page.goto("/");
    await say(page, "one");
    await composer(page).fill("two");
    await expect(page.getByTestId("request-strip")).toContainText(
      /\d+ of persona, \d+ of history and \d+ for your message\./,
    );
    await page.getByTestId("request-strip").click();
    await unfold(page, "The request as code");
    await expect(page.getByTestId("request-body")).toContainText('"two"');
    const foretold = await shownBody(page);
    await unfold(page, "Since the previous request");
    await expect(page.getByText("The whole previous request is repeated")).toBeVisible();
    await button(page, "Copy as curl").click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`${provider.baseUrl}/chat/completions`);
    await say(page, "two");
    expect(provider.requests[1]?.body).toEqual(foretold);

    await page.getByRole("tab", { name: "Request" }).press("ArrowLeft");
    await expect(page.getByRole("tab", { name: "SOUL.md" })).toBeFocused();
    await expect(editor(page)).toBeVisible();
    await page.keyboard.press("End");
    await expect(page.getByTestId("overview")).toContainText("2 sent · 0 left out");
    await submit(page, "/soul");
    await expect(editor(page)).toBeVisible();
  });
});

test.describe("the full pipeline", () => {
  test.use({ siteOptions: { files: { "SOUL.md": PERSONA } } });
  test.beforeEach(async ({ page, provider }) => {
    provider.script(
      { text: "first", usage: { prompt: 1000, completion: 100 } },
      { text: "second", usage: { prompt: 2000, completion: 200, cached: 900 } },
    );
    await page.goto("/");
    await say(page, AWKWARD);
    await say(page, "And then?");
  });

  test("the inspector's body is what the provider received, also after a reload", async ({ page, provider }) => {
    for (const _ of ["from memory", "from storage"]) {
      await inspect(page).first().click();
      await unfold(page, "The request as code");
      await expect.poll(() => shownBody(page)).toEqual(provider.requests[0]?.body);
      await expect(page.getByTestId("overview")).toContainText("unknown: the provider did not say");
      await inspect(page).last().click();
      await expect.poll(() => shownBody(page)).toEqual(provider.requests[1]?.body);
      await expect(page.getByTestId("overview")).toContainText("900 · 45%");
      await page.reload();
    }
  });

  test("sections unfold, and prices give a cost that survives a reload", async ({ page }) => {
    await inspect(page).last().click();
    await expect(page.getByTestId("sections")).toContainText(
      /Always the same.*Role.*Dividing line.*Can change.*For this question only/,
    );
    await unfold(page, "Habits");
    await expect(page.getByTestId("sections").locator("pre")).toHaveText("# Habits\nBe brief.");
    await expect(page.getByTestId("overview")).toContainText("no prices entered");
    await unfold(page, "Prices and cost");
    for (const [name, value] of Object.entries({ Input: "2", "Cached input": "1", Output: "10", Currency: "$" })) {
      await page.getByRole("textbox", { name, exact: true }).fill(value);
    }
    await expect(page.getByText("with every version of its replies: $0.0081")).toBeVisible();
    await page.reload();
    await inspect(page).last().click();
    await expect(page.getByTestId("overview")).toContainText("$0.0051");
    await unfold(page, "Tokens per reply");
    await page.getByLabel("Show as a table").check();
    await expect(page.getByRole("cell")).toHaveText([
      "1",
      "1,000",
      "unknown",
      "100",
      "$0.003",
      "2",
      "2,000",
      "900",
      "200",
      "$0.0051",
    ]);
  });

  for (const [look, options] of Object.entries(LOOKS)) {
    test.describe(look, () => {
      test.use(options);
      test("the inspector is accessible and fits", async ({ page }) => {
        await expectPresentable(page, `strip-${look}`);
        await inspect(page).last().click();
        await expect(page.getByTestId("sections")).toBeVisible();
        await expectPresentable(page, `inspector-${look}`);
        for (const title of [
          /^(Parts of|提示词的各部分)/,
          /^(Since|与上一次)/,
          /^(Tokens per|每条回复)/,
          /^(Prices|价格)/,
        ])
          await unfold(page, title);
        await page.getByRole("img", { name: /^(Tokens per|每条回复)/ }).scrollIntoViewIfNeeded();
        await expectPresentable(page, `inspector-details-${look}`);
      });
    });
  }
});

test("a reply of several calls shows each, with its tools, calls and results", async ({ page }) => {
  await page.route("**/api/chat", async (route) => {
    const stream = await (await route.fetch()).text();
    const first = JSON.parse(stream.match(/^data: (.*"type":"request".*)$/m)?.[1] ?? "");
    const call = { id: "call_1", type: "function", function: { name: "weather", arguments: '{"city":"Oslo"}' } };
    const second = structuredClone(first);
    second.tools = [{ type: "function", function: { name: "weather", description: "Forecasts", parameters: {} } }];
    second.messages.push(
      { role: "assistant", content: "", tool_calls: [call] },
      { role: "tool", content: "4 degrees", tool_call_id: call.id },
    );
    const events = [first, second, { type: "text", text: "Cold." }, { type: "done", reason: "stop" }];
    const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
    await route.fulfill({ contentType: "text/event-stream", body });
  });
  await page.goto("/");
  await say(page, "Weather?");
  await inspect(page).click();
  await unfold(page, /^Messages/);
  const panel = page.getByRole("tabpanel");
  await expect(panel).not.toContainText("4 degrees");
  await page.getByLabel("Model call").selectOption({ label: "Call 2 of 2" });
  await expect(panel).toContainText(/weather\(\{"city":"Oslo"\}\).*4 degrees/);
  await unfold(page, /^Tools/);
  await unfold(page, /^weather/);
  await expect(panel).toContainText("Forecasts");
});
