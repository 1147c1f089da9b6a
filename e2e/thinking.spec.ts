import { strictDeepSeek } from "../lib/testing/strict-providers";
import { expect, test } from "./fixtures";
import { button, replies, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

test.use({ siteOptions: { env: { OPENAI_MODEL: "deepseek-flash" }, files: { "SOUL.md": "Be brief." } } });

for (const [name, look] of Object.entries(LOOKS)) {
  test.describe(name, () => {
    test.use(look);
    test("a chat keeps its effort, and the inspector tells what the server refused", async ({ page, provider }) => {
      const effort = page.getByRole("combobox", { name: /^(Thinking|思考)$/ });
      const refusal = { status: 400, body: { error: { message: "Unknown parameter: stream_options" } } };
      provider.script((body) => (body.stream_options ? refusal : strictDeepSeek(body)));
      await page.goto("/");
      await effort.focus();
      // The first key opens the list.
      for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key, { delay: 50 });
      await say(page, "one");
      await expect(replies(page)).toHaveText(["It is 42."]);
      expect(provider.requests.at(-1)?.body.thinking).toEqual({ type: "disabled" });

      await effort.selectOption("high");
      await say(page, "two");
      expect(provider.requests.slice(2)).toMatchObject([{ body: { reasoning_effort: "high" } }]);
      await page.reload();
      await expect(effort).toHaveValue("high");
      await effort.focus();
      await expectPresentable(page, "thinking");
      await button(page, /^(Inspect the request|查看请求)$/)
        .first()
        .click();
      await expect(page.getByTestId("adjustments")).toContainText("Unknown parameter: stream_options");
      await expectPresentable(page, "adjustments");
    });
  });
}
