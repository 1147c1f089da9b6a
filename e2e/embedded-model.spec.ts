import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { CATALOGUE, modelPath } from "../lib/model/embedded/catalogue";
import { startHub } from "../lib/testing/hub-stand-in";
import { getTinyModel, TINY_MODEL_ID } from "../lib/testing/tiny-model";
import { expect, expectAccessible, test } from "./fixtures";
import { button, composer, replies, submit } from "./fixtures/chat";

const files = { "config.yaml": "model:\n  temperature: 0\n  max_tokens: 8\n" };
const slowly = { timeout: 120_000 };
let tinyFile: string;

test.beforeEach(async () => {
  test.setTimeout(600_000);
  const { file, reason } = await getTinyModel("the prompt cache and the stand-in, on the real tiny model");
  test.skip(!file, reason);
  tinyFile = file;
});

test("the persona is read while the question is typed, and not again after a restart", async ({ page, site }) => {
  const env = { SOULSCOPE_EMBEDDED_MODEL: TINY_MODEL_ID, SOULSCOPE_MODELS: process.env.SOULSCOPE_MODELS };
  await site.restart({ useProvider: false, env, files });
  await page.goto("/");
  const readAhead = page.waitForResponse("**/api/read-ahead", slowly);
  await composer(page).fill("W");
  await readAhead;
  expect(readdirSync(join(site.data, "prompt-cache", "v1"))).toEqual([expect.stringContaining(".persona.")]);

  await site.restart({ useProvider: false, env });
  const body = JSON.stringify({ messages: [{ role: "user", content: "Who are you?" }] });
  const usage = /"type":"usage".*"cached":(\d+)/.exec(
    await (await fetch(`${site.url}/api/chat`, { method: "POST", body })).text(),
  );
  expect(Number(usage?.[1])).toBeGreaterThan(200);
});

test("a failed download takes a mirror, and the tiny model answers while it runs", async ({ page, site }) => {
  const large = "owner/repository/large.gguf";
  const hub = await startHub({ [large]: Buffer.alloc(4e6, "GGUF") });
  try {
    const tiny = modelPath(CATALOGUE.tiny, site.data);
    mkdirSync(dirname(tiny), { recursive: true });
    copyFileSync(tinyFile, tiny);
    const env = { SOULSCOPE_EMBEDDED_MODEL: large, SOULSCOPE_MODELS: site.data, HF_ENDPOINT: "" };
    await site.restart({ useProvider: false, env, files });
    const address = `${hub.url}/down`;
    await fetch(`${site.url}/api/embedded/mirror`, { method: "POST", body: JSON.stringify({ address }) });
    await page.goto("/");
    await button(page, "Download").click();
    await expect(page.getByLabel("Download mirror")).toHaveValue(address);
    await expectAccessible(page);

    hub.faults[large] = { holdAfter: 1e6 };
    await page.getByLabel("Download mirror").fill(hub.url);
    await page.keyboard.press("Enter");
    await submit(page, "What is your name?");
    await button(page, "Answer now with the tiny model").click();
    await expect(replies(page)).toContainText("Alex", slowly);
    await button(page, "Inspect the request").click();
    await expect(page.getByTestId("overview")).toContainText("SmolLM2-135M");
    await expect(page.getByText("The tiny model answers until large is ready.")).toBeVisible();
    await expectAccessible(page);
  } finally {
    await hub.close();
  }
});
