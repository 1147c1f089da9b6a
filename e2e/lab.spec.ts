import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { button, downloaded, openEditor, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";
import { expectPicked, pick } from "./fixtures/shell";

const SOUL = "---\nname: Bo\n---\n# Role\nYou are Bo.\n# Sign\nEnd with ZED.\n# Style\nBe brief.\n";
const tests = Array.from({ length: 8 }, (_, at) => `  - vars: {question: q${at}}\n`).join("");
const SUITE = `# kept\nsamples: 2\ndefaultTest: {assert: [{type: contains, value: ZED}, {type: word-count, value: {max: 50}}]}\ntests:\n${tests}`;
const obeysSign = ({ messages }) => (messages[0].content.includes("ZED") ? "=<b>Fine</b> ZED" : "Fine.");

test.use({ siteOptions: { files: { "SOUL.md": SOUL, "suites/soul.yaml": SUITE } } });
test.beforeEach(({ provider }) => provider.script(obeysSign));

test("Effect in one click: it survives a reload, opens its replies, compares and exports", async ({
  page,
  provider,
  request,
}) => {
  await request.post("/api/runs", { data: { suite: "soul" } });
  await expect.poll(() => provider.requests.length).toBe(32);
  provider.script((body, index) => ({ text: obeysSign(body), holdAfter: index === 20 ? 0 : undefined }));
  await page.goto("/lab");
  await expect(page.getByText(/^32 calls, about/)).toBeVisible();
  await button(page, "Run").click();
  await expect(page.getByText("31 of 32 replies · running")).toBeVisible();
  await page.reload();
  provider.release();
  await expect(page.getByText("Bo passes more often than No persona.")).toBeVisible();
  await button(page, "16/16").click();
  await expect(page.getByRole("dialog").getByRole("article")).toHaveCount(16);
  await page.keyboard.press("Escape");
  await page.getByLabel("Compare with another run").selectOption({ index: 1 });
  await expect(page.getByText("Not enough evidence that Bo and Bo (other run) differ.")).toBeVisible();

  const exported = async (format) => {
    await button(page, "Export or delete").click();
    return String(await downloaded(page, () => page.getByRole("menuitem", { name: `Export as ${format}` }).click()));
  };
  expect(await exported("CSV")).toContain(`"'=<b>Fine</b> ZED"`);
  expect(JSON.parse(await exported("JSON")).differences).toMatchObject([{ from: "none", to: "soul", value: 1 }]);
  const report = await exported("HTML");
  expect(report).toContain("&#60;b&#62;Fine");
  expect(report).toMatch(/Samples: \d.*<td>Passed/s);
  expect(report).not.toMatch(/<b>|<script|https?:/);
});

test("the persona to measure is in sight, and a new suite is for the persona in use", async ({ page, provider }) => {
  await page.goto("/");
  await pick(page.getByRole("combobox", { name: "Persona" }), "pirate");
  await page.goto("/lab?suite=soul");
  await expectPicked(page.getByLabel("Persona to measure"), "soul");
  await pick(page.getByLabel("Persona to measure"), "pirate");
  await button(page, "Run").click();
  await expect(page.getByText("Not enough evidence that Captain Flint and No persona differ.")).toBeVisible();
  expect(JSON.stringify(provider.requests)).toContain("Flint");

  await page.goto("/lab");
  await button(page, "New test set").click();
  await page.getByRole("dialog").getByRole("textbox").fill("mine");
  await button(page, "Add").click();
  await expectPicked(page.getByRole("combobox", { name: "Persona", exact: true }), "pirate");
});

test("a suite grows from the chat, the form, a pasted list and suggestions, and no edit is lost", async ({
  page,
  provider,
  site,
}) => {
  const file = join(site.workspace, "suites", "soul.yaml");
  await page.goto("/");
  await say(page, "from the chat");
  await button(page, "Add to a test set").click();
  await button(page, "Add").click();
  await expect(page.getByText("Added to the test set soul.")).toBeVisible();

  await page.goto("/lab/suites/soul");
  await button(page, "Paste a list or a CSV").click();
  await page.getByRole("dialog").getByRole("textbox").fill("1. pasted");
  await button(page, "Add").click();
  provider.script(
    '{"tests": [{"question": "Proposed?", "type": "icontains", "value": "Bo"}, {"question": "Bad", "type": "python", "value": "x"}]}',
  );
  await button(page, "Suggest tests").click();
  await page.getByRole("dialog").getByRole("checkbox").check();
  await button(page, "Add").click();
  await page.reload();
  await button(page, "Save").click();
  await expect
    .poll(() => readFileSync(file, "utf8"))
    .toMatch(/^# kept[\s\S]*from the chat[\s\S]*pasted[\s\S]*Proposed\?[\s\S]*value: Bo/);

  await page.getByLabel("Description").fill("mine");
  writeFileSync(file, SUITE);
  await button(page, "Save").click();
  await button(page, "Save as a copy").click();
  await expect(page.getByRole("heading", { name: /^soul-/ })).toBeVisible();
  expect(readFileSync(file, "utf8")).toBe(SUITE);
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);

    test("the three experiments, the outline's result and the suite form", async ({ page }) => {
      const findings = [
        /passes more often|通过率高于/,
        /^(Evidence of an effect: Sign\.|.*章节：Sign。)$/,
        /^(Persona always sent passes more often than Persona dropped|“每次都发送人设”的通过率高于“人设随旧消息丢弃”)/,
      ];
      for (const [index, finding] of findings.entries()) {
        await page.goto("/lab");
        await page.getByRole("radio").nth(index).check();
        if (index === 2) await expectPresentable(page, "lab");
        await button(page, /^(Run|运行)$/).click();
        await expect(page.getByText(finding)).toBeVisible();
        await expect(page.getByRole("progressbar")).toHaveCount(0);
        await expectPresentable(page, `run-${index}`);
      }
      await page.goto("/lab/suites/tutor");
      await expect(page.getByRole("combobox").first()).toBeVisible();
      await expectPresentable(page, "suite");
      await page.goto("/");
      await openEditor(page);
      await button(page, /^(Outline|大纲)$/).click();
      await expect(page.getByRole("listitem").filter({ hasText: "Sign" }).getByRole("link")).toHaveText("+100*");
    });
  });
}
