import { expect, test } from "./fixtures";
import { button, composer, lastSent, say, submit } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";
import { pick } from "./fixtures/shell";

const files = {
  "SOUL.md": "---\nname: Bo\ntools: [memory]\nskills: [poem]\n---\nPERSONA",
  "skills/poem/SKILL.md": "---\ndescription: Writes verse\n---\nRHYME on $ARGUMENTS.",
  "skills/broken/SKILL.md": "No front matter",
};
const call = (name, args) => ({ toolCalls: [{ name, arguments: args }] });
test.use({ siteOptions: { files } });

test("a skill is loaded on demand, typed with completion, and switched off", async ({ page, provider }) => {
  provider.script(call("load_skill", { name: "poem" }), "One.", "Two.", "Three.");
  await page.goto("/");
  await say(page, "A poem, please");
  await expect(page.getByTestId("call")).toHaveText(/load_skill.*done/);
  expect(lastSent(provider)[0]).toContain("- poem: Writes verse");
  expect(lastSent(provider)[0]).not.toContain("RHYME");
  expect(lastSent(provider).at(-1)).toContain("RHYME");

  await composer(page).fill("Ask @code");
  await expect(page.getByRole("listbox").getByRole("option")).toContainText("@code-review");
  await composer(page).fill("/po");
  await composer(page).press("Tab");
  await expect(composer(page)).toHaveValue("/poem ");
  await say(page, "/poem rain");
  expect(lastSent(provider).at(-1)).toContain("RHYME on rain.");

  await page.goto("/personas");
  await page.getByRole("link", { name: "Skills and teams" }).click();
  await expect(page.getByText("skills/broken/SKILL.md, line 1")).toBeVisible();
  await page.getByRole("switch", { name: "poem" }).click();
  await expect(page.getByRole("switch", { name: "poem" })).not.toBeChecked();
  await page.goto("/");
  await say(page, "/poem snow");
  expect(lastSent(provider).at(-1)).toBe("/poem snow");
  expect(lastSent(provider)[0]).not.toContain("poem");
});

test("memories from the tool and /remember reach a new chat, and are edited on the page", async ({
  page,
  provider,
}) => {
  provider.script(call("memory", { action: "write", text: "Has a cat" }), "Noted.", "Two.", "Three.");
  await page.goto("/");
  await say(page, "I have a cat");
  await submit(page, "/remember Lives in Oslo");
  await expect(page.getByText("Remembered.")).toBeVisible();
  const tooLong = `/remember ${"x".repeat(501)}`;
  await composer(page).fill(tooLong);
  await composer(page).press("Enter");
  await expect(page.getByText("Shorten it, or split it.")).toBeVisible();
  await expect(composer(page)).toHaveValue(tooLong);
  await button(page, "New chat").click();
  await say(page, "Who am I?");
  expect(lastSent(provider)).toEqual([expect.stringContaining("- Has a cat\n- Lives in Oslo"), "Who am I?"]);

  await page.goto("/personas/memories");
  const rows = page.getByRole("main").getByRole("listitem");
  await button(page, "Edit").first().click();
  await page.getByRole("textbox", { name: "Memory", exact: true }).fill("Lives in Bergen");
  await page.keyboard.press("Enter");
  await expect(rows).toContainText(["Lives in Bergen", "Has a cat"]);
  await expect(button(page, "Edit").first()).toBeFocused();
  await button(page, "Delete").last().click();
  await expect(rows).toHaveCount(1);
  await button(page, "Undo").click();
  await expect(rows).toContainText(["Lives in Bergen", "Has a cat"]);
  await pick(page.getByRole("combobox", { name: "Persona" }), "pirate");
  await expect(page.getByText("This persona does not read memories.")).toBeVisible();
  await page.goto("/");
  await say(page, "And now?");
  expect(lastSent(provider)[0]).toContain("- Has a cat\n- Lives in Bergen");
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);
    test("both pages are accessible and fit", async ({ page }) => {
      await page.goto("/personas/abilities");
      await expect(page.getByRole("switch", { name: "date-math" })).toBeChecked();
      await expectPresentable(page, "abilities");
      await page.goto("/personas/memories");
      await page.getByRole("textbox").fill("Prefers short answers, with metric units");
      await button(page, /^(Add|添加)$/).click();
      await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(1);
      await expectPresentable(page, "memories");
    });
  });
}
