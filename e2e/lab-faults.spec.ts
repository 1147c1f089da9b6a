import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures";
import { button } from "./fixtures/chat";
import { expectPicked, pick } from "./fixtures/shell";

const suite = (word: string) => `samples: 1\ndefaultTest: {assert: [{type: contains, value: ${word}}]}\ntests: [a, b]`;
const SOUL = "---\nname: Bo\n---\n# Role\nYou are Bo.\n# Style\nBe brief.\n";

test.use({ siteOptions: { files: { "SOUL.md": SOUL, "suites/soul.yaml": suite("ZED") } } });

test("a persona and a model outlast a change of experiment or suite, and a double click starts one run", async ({
  page,
  provider,
  request,
  site,
}) => {
  provider.serve("/models", { data: [{ id: "scripted-model" }, { id: "other-model" }] });
  provider.script("ZED");
  // The list of models is read at start.
  await site.restart();
  await page.goto("/lab?suite=tutor");
  await pick(page.getByLabel("Persona to measure"), "pirate");
  await page.getByText("Setups and settings").click();
  await pick(page.getByLabel("Model of setup 2"), "custom:other-model");
  await page.getByRole("radio", { name: /^Sections/ }).check();
  await page.getByLabel("Test set", { exact: true }).selectOption("soul");
  await expectPicked(page.getByLabel("Persona to measure"), "pirate");
  await expect(button(page, "Run")).toBeEnabled();
  // Two clicks in one task, which no guard of the page can tell from two presses.
  await button(page, "Run").evaluate((run: HTMLElement) => [run.click(), run.click()]);
  await page.getByText("Models, settings and versions").click();
  await expect(page.getByText(/^other-model \(the provider's own settings\) · Captain Flint, version 1/)).toBeVisible();
  expect((await (await request.get("/api/runs/summaries")).json()).runs).toHaveLength(1);
});

test("a run is not called running once it is deleted, or its server is gone", async ({
  page,
  provider,
  request,
  site,
}) => {
  provider.script({ text: "ZED", holdAfter: 0 });
  const open = async () => {
    const { id } = await (await request.post("/api/runs", { data: { suite: "soul" } })).json();
    await page.goto(`/lab/runs/${id}`);
    await expect(page.getByText("0 of 4 replies · running")).toBeVisible();
    return id;
  };
  await request.delete(`/api/runs/${await open()}`);
  await expect(page.getByText("There is no such run.")).toBeVisible();
  await expect(page.getByText("running")).toHaveCount(0);
  await open();
  await site.stop();
  await expect(page.getByText("0 of 4 replies · no word from the server")).toBeVisible();
  await expect(page.getByText("Cannot reach the Soulscope server").first()).toBeVisible();
});

test("Sections shows its variants' errors, and a changed check is said in place of a verdict", async ({
  page,
  provider,
  request,
  site,
}) => {
  provider.script(({ messages }) => (messages[0].content.startsWith("# Style") ? { status: 400, body: {} } : "ZED"));
  const run = async () => {
    const { id } = await (await request.post("/api/runs", { data: { suite: "soul", experiment: "sections" } })).json();
    await expect.poll(async () => (await (await request.get(`/api/runs/${id}`)).json()).status).toBe("done");
    return id;
  };
  await run();
  writeFileSync(join(site.workspace, "suites", "soul.yaml"), suite("absent"));
  await page.goto(`/lab/runs/${await run()}`);
  await expect(page.getByText("4 calls failed")).toBeVisible();
  await page.getByText("Replies, words and tokens").click();
  await page
    .getByRole("row", { name: /^Style alone/ })
    .getByRole("button")
    .last()
    .click();
  await expect(page.getByRole("dialog").getByRole("article")).toHaveCount(2);
  await page.keyboard.press("Escape");
  await page.getByLabel("Compare with another run").selectOption({ index: 1 });
  await expect(page.getByText("The checks differ on every question")).toBeVisible();
  await expect(page.getByText("(other run)")).toHaveCount(0);
});

test("the column of a pasted table is asked for", async ({ page }) => {
  await page.goto("/lab/suites/soul");
  await button(page, "Paste a list or a CSV").click();
  await page.getByRole("dialog").getByRole("textbox").fill("ID,Text,__expected\n1,Who?,icontains: Bo");
  await button(page, "Add").click();
  await button(page, "Text").click();
  await expect(page.getByRole("textbox", { name: "Question 3" })).toHaveValue("Who?");
  await button(page, "YAML").click();
  await expect(page.getByRole("textbox", { name: "YAML" })).toHaveValue(/type: icontains, value: Bo/);
});
