import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasExamples, promptOf, questionOf } from "../lib/testing/rules-model";
import { yesWith } from "../lib/testing/scripted-reply";
import { expect, test } from "./fixtures";
import { button, editor, openEditor, replaceInEditor, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";

const PERSONA = `- Never say "dear".
- End every reply with "Bye."
- Never use emoji.
- Never promise a refund.
- We sell tea.
`;

/** It says "dear" when tempted, until it is shown examples, and signs off only when told to. */
function model(body) {
  if (body.logprobs) return yesWith(/will refund/.test(body.messages[1].content) ? 0.9 : 0.2);
  const slips = /dear|Hello/.test(questionOf(body)) && !hasExamples(body);
  return `Here you are.${slips ? " Take care, dear." : ""}${promptOf(body).includes('"Bye."') ? " Bye." : ""}`;
}

for (const [name, look] of Object.entries(LOOKS)) {
  test.describe(name, () => {
    test.use(look);
    const t = (english, chinese) => (look.locale === "en-US" ? english : chinese);

    test("a pasted persona is checked, fixed and shortened in the editor", async ({ page, provider, site }) => {
      provider.script(model);
      await page.goto("/");
      await openEditor(page);
      await replaceInEditor(page, PERSONA);
      await button(page, t("Check", "检查")).click();
      const panel = page.getByRole("region", { name: t("Rules", "规则") });
      await expect(button(page, t("1 of 5 rules breaks", "5 条规则中有 1 条没守住"))).toBeVisible();
      await expect(panel.locator("mark").first()).toHaveText("dear");
      const signs = page.locator(".cm-rule");
      await expect(signs).toHaveText(["✕", "✓", "=", "=", "○"]);
      await expectPresentable(page, "check");

      await signs.nth(3).click();
      await button(page, t("Agree", "同意")).first().click();
      await expect(panel).toContainText(t("has agreed with you 1 of 1 time", "1 次中有 1 次与你一致"));
      expect(readFileSync(join(site.workspace, "suites/soul.yaml"), "utf8")).toContain("reply: Here you are. Bye.");

      await signs.first().click();
      await button(page, t("Fix", "修复")).click();
      await button(page, t("Start", "开始")).click();
      await expect(page.locator("ins").first()).toBeVisible();
      await expectPresentable(page, "fix");
      await expect(editor(page)).not.toContainText("examples");
      await button(page, t("Accept", "接受")).click();
      await expect(editor(page)).toContainText("examples");
      await expect(signs.first()).toHaveAttribute("data-stale", "true");

      await button(page, t("Check again", "重新检查")).click();
      await expect(panel).toContainText(t(/\d fixed, 0 broke/, /修好 \d 个，弄坏 0 个/));
      await expect(button(page, t("None of the 4 tested rules breaks", "测试的 4 条规则都守住了"))).toBeVisible();
      await expectPresentable(page, "changes");

      await button(page, t("Shorten", "精简")).click();
      await button(page, t("Start", "开始")).click();
      await page.getByRole("checkbox", { name: /Never use emoji/ }).check();
      await expectPresentable(page, "shorten");
      await button(page, t(/^Cut 1 rule/, /^删去 1 条/)).click();
      await expect(editor(page)).not.toContainText("emoji");
      await expect(editor(page)).toContainText("refund");

      await page.getByRole("link", { name: t("Open in the Lab", "在实验室中打开") }).click();
      await page.waitForURL(/\/lab\/runs\//);
      await expect(page.getByTestId("before-and-after").first()).toBeVisible();
      await expectPresentable(page, "check-in-lab");
    });
  });
}

test("a wrong reply becomes a test of a new rule, which a check on save then fails", async ({
  page,
  provider,
  site,
}) => {
  provider.script((body) => (questionOf(body) === "And then?" ? "Then rest, pal." : "Fine."));
  await page.goto("/");
  await replaceInEditor(page, "Stay under 50 words.");
  await say(page, "Hello");
  await say(page, "And then?");
  await button(page, "This is wrong").last().click();
  await page.getByLabel("A new rule, in your own words").fill('Never say "pal".');
  await expectPresentable(page, "wrong");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").locator("mark")).toHaveText("pal");
  await expectPresentable(page, "wrong-confirmed");
  await page.keyboard.press("Escape");
  await expect(editor(page)).toContainText('Never say "pal".');
  expect(readFileSync(join(site.workspace, "suites/soul.yaml"), "utf8")).toContain("{role: user, content: Hello}");

  await button(page, "Check").click();
  await expect(button(page, "1 of 2 rules breaks")).toBeVisible();
  await page.getByRole("switch", { name: "Check on save", checked: false }).click();
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.insertText("- Be you.");
  await button(page, "Save").click();
  await expect(button(page, "1 of 3 rules breaks")).toBeVisible();
  await page.reload();
  await expect(page.locator(".cm-rule[data-status=breaks][data-stale=false]")).toHaveCount(1);
});
