import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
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
  site,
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
  await expect(page.getByRole("heading", { name: "Bo passed all 16 replies." })).toBeVisible();
  await page.getByText("Replies, words and tokens").click();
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

  // An edit makes it worse, and the next run leads with that.
  writeFileSync(join(site.workspace, "SOUL.md"), SOUL.replace("ZED", "a smile"));
  provider.script(`${"la ".repeat(50)}too long`);
  await button(page, "Run again").evaluate((again: HTMLElement) => [again.click(), again.click()]);
  await expect(page.getByRole("heading", { name: "Bo failed all 16 replies.", exact: true })).toBeVisible();
  await expect(page.getByRole("article").locator("mark")).toHaveText(["too long", "too long", "too long"]);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await page.goto("/lab");
  await expect(page.getByRole("link", { name: /^Bo, version/ })).toHaveText([/2.*0%0 of 16/, /1.*100%/, /1.*100%/]);
  await expect(page.getByRole("figure").getByRole("link")).toHaveCount(2);
  await page.getByRole("link", { name: "Version 1: 100%" }).click();
  await button(page, "Edit persona").click();
  await expect(page.locator(".cm-content")).toContainText("End with a smile.");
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
  const first = page.getByRole("listitem").filter({ has: page.getByLabel("Question 1", { exact: true }) });
  await first.getByRole("button", { name: "Name its rule" }).click();
  await first.getByLabel("Rule of question 1").fill("Be brief.");
  await first.getByRole("button", { name: "Earlier messages" }).click();
  await first.getByRole("textbox", { name: "Earlier message 1" }).fill("Hi");
  await first.getByRole("button", { name: "Remove earlier message 2" }).click();
  await first.getByRole("button", { name: "Add a check" }).click();
  await first.getByLabel("Kind of check").selectOption("ask");
  await first.getByText(/^Examples/).click();
  await first.getByRole("button", { name: "Add one that fails" }).click();
  await first.getByLabel("Reply of example 1").fill("On and on.");
  await first.getByRole("button", { name: "Name the rule of this check" }).click();
  await first.getByRole("textbox", { name: "Rule of this check" }).fill("End with ZED.");
  // Neither of these may drop the check's rule or examples.
  await first.getByLabel("Value").fill("Is it long?");
  await first.getByLabel("Must it hold?").selectOption("not");
  await pick(page.getByRole("combobox", { name: "Judge" }), "embedded");
  await page.reload();
  await button(page, "Save").click();
  await expect
    .poll(() => readFileSync(file, "utf8"))
    .toMatch(/^# kept[\s\S]*from the chat[\s\S]*pasted[\s\S]*Proposed\?[\s\S]*value: Bo/);
  expect(parse(readFileSync(file, "utf8")).tests[0]).toEqual({
    rule: "Be brief.",
    history: [{ role: "user", content: "Hi" }],
    vars: { question: "q0" },
    assert: [
      {
        type: "not-ask",
        value: "Is it long?",
        rule: "End with ZED.",
        examples: { fail: [{ question: "q0", reply: "On and on." }] },
      },
    ],
  });
  await page.getByRole("link", { name: "Run in the Lab" }).click();
  await expect(page.getByRole("combobox", { name: "Judge" })).toHaveText(/As the test set says: The model on this/);
  const planned = page.waitForRequest((request) => request.postData()?.includes('"judge":"custom:scripted-model"'));
  await pick(page.getByRole("combobox", { name: "Judge" }), "custom:scripted-model");
  await planned;
  await page.goBack();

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
      await expect(page.getByRole("link", { name: /^(no effect|未见作用)$/ })).toHaveCount(2);
    });
  });
}
