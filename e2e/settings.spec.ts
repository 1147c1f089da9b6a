import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { CATALOGUE, modelPath } from "../lib/model/embedded/catalogue";
import { startHub } from "../lib/testing/hub-stand-in";
import { expect, expectAccessible, test } from "./fixtures";
import { pick } from "./fixtures/shell";

const KEY = "sk-typed-on-the-page";

const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function fillConnection(page: Page, baseUrl: string) {
  await page.goto("/settings");
  await page.getByLabel("Service").selectOption("custom");
  await page.getByLabel("Base URL").fill(baseUrl);
  await page.getByLabel("API key").fill(KEY);
}

async function send(page: Page, question: string) {
  await page.getByRole("textbox", { name: "Message", exact: true }).fill(question);
  await page.keyboard.press("Enter");
}

test.describe("with nothing in the environment", () => {
  test.use({ siteOptions: { useProvider: false } });

  test("a provider set on the page answers after a restart, and its key never comes back", async ({
    page,
    provider,
    site,
  }) => {
    provider.serve("/models", { data: [{ id: "small" }, { id: "large", max_model_len: 8192 }] });
    await fillConnection(page, `${provider.baseUrl}/chat/completions`);
    await button(page, "List models").click();
    await page.getByLabel("The provider's models").selectOption("large");
    await button(page, "Test connection").click();
    await expect(page.getByText("Connected: large")).toBeVisible();
    await button(page, "Save and use").click();
    await expect(card(page, "In use")).toContainText(`large${provider.baseUrl} · context of 8,192 tokens`);
    await expect(page.getByLabel("API key")).toBeHidden();

    await page.getByLabel("Temperature").fill("0");
    await page.getByLabel("Length limit").fill("77");
    await button(page, "Save").click();
    await expect(card(page, "Replies")).toContainText("Saved.");
    await expectAccessible(page);

    await site.restart();
    provider.script("From the page's provider");
    await page.goto("/");
    await send(page, "hello");
    await expect(page.getByText("From the page's provider").first()).toBeVisible();
    expect(provider.requests.at(-1)).toMatchObject({
      headers: { authorization: `Bearer ${KEY}` },
      body: { model: "large", temperature: 0, max_tokens: 77 },
    });
    for (const path of ["/api/model", "/api/model/settings", "/settings"]) {
      expect(await (await page.request.get(path)).text()).not.toContain(KEY);
    }
    expect(site.output()).not.toContain(KEY);
  });

  test("a refused key is explained, a new address gets no old key, and removing undoes it all", async ({
    page,
    provider,
  }) => {
    provider.script({ status: 401, body: { error: { message: `Bad key ${KEY}` } } }, "OK");
    await fillConnection(page, provider.baseUrl);
    await button(page, "Test connection").click();
    await expect(card(page, "Connections").getByRole("alert")).toContainText(
      "refused the API key (HTTP 401: Bad key ***)",
    );

    await button(page, "Save and use").click();
    await expect(card(page, "Connections")).toContainText("Saved.");
    await page.getByRole("button", { name: /^Edit 127/ }).click();
    await expect(page.getByLabel("API key")).toHaveValue("");
    await page.getByLabel("Base URL").fill(`${provider.baseUrl}/other`);
    await expect(page.getByText("The saved key belongs to the old base URL")).toBeVisible();
    await button(page, "Test connection").click();
    await expect(page.getByText("Connected:")).toBeVisible();
    expect(provider.requests.at(-1)?.headers).not.toHaveProperty("authorization");

    await button(page, "Cancel").click();
    await page.getByRole("button", { name: /^Remove 127/ }).click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^Remove/ })
      .click();
    await expect(card(page, "In use")).toContainText("Qwen3-1.7B");
  });

  test("the chat offers the download, and the ways out when it fails", async ({ page, provider }) => {
    await page.goto("/");
    await expect(page.getByText("Qwen3-1.7B (1.8 GB)")).toBeVisible();
    expect(provider.lookups).toEqual([]);
    await button(page, "Download").click();
    await expect(page.getByRole("alert").filter({ hasText: "HTTP 404" })).toContainText("Retry");
    await expectAccessible(page);

    await page.getByRole("link", { name: "Use a local file" }).click();
    await expect(page.getByLabel("Another GGUF model")).toBeFocused();
    await page.keyboard.type("missing.gguf");
    await page.keyboard.press("Enter");
    await expect(card(page, "Embedded models").getByRole("alert")).toContainText("missing.gguf cannot be read");
  });

  test("a download shows progress in settings and in the chat, and can be cancelled and deleted", async ({
    page,
    site,
  }) => {
    const file = "owner/repository/mine.gguf";
    const hub = await startHub({ [file]: Buffer.alloc(4e6, "GGUF") });
    hub.faults[file] = { holdAfter: 1e6 };
    try {
      await site.restart({ env: { HF_ENDPOINT: hub.url } });
      await page.goto("/settings");
      await page.getByLabel("Another GGUF model").fill(file);
      await button(page, "Add and use").click();
      await expect(card(page, "Embedded models")).toContainText("/ 4 MB");
      await button(page, "Cancel").click();
      await expect(page.getByRole("progressbar")).toBeHidden();

      await page.goto("/");
      await expect(button(page, "Download")).toBeVisible();
      await send(page, "hello");
      await expect(page.getByRole("progressbar", { name: "Downloading mine" }).last()).toBeVisible();
      await expectAccessible(page);
      await button(page, "Cancel").click();
      await expect(button(page, "Download")).toBeVisible();

      await page.goto("/settings");
      await button(page, "Delete mine").click();
      await button(page, "Delete").click();
      await expect(card(page, "Embedded models").getByRole("listitem")).toHaveCount(4);
      await expect(card(page, "In use")).toContainText("Qwen3-1.7B");
    } finally {
      await hub.close();
    }
  });
});

test("the tiny model gets a note, which stays dismissed", async ({ page, site }) => {
  // The model is never started, so any file will do.
  const file = modelPath(CATALOGUE.tiny, site.data);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, "GGUF");
  await site.restart({
    useProvider: false,
    env: { SOULSCOPE_MODELS: site.data, SOULSCOPE_EMBEDDED_MODEL: CATALOGUE.tiny.id },
  });
  await page.goto("/");
  const note = page.getByRole("note").filter({ hasText: "SmolLM2-135M is a tiny model" });
  await expect(note.getByRole("link", { name: "Get a better model" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "Dismiss this note").click();
  await expect(note).toBeHidden();
  await Promise.all([page.waitForResponse("**/api/embedded"), page.reload()]);
  await expectAccessible(page);
  await expect(note).toBeHidden();
});

test("the picker sends a message to another of the provider's models", async ({ page, provider, site }) => {
  provider.serve("/models", { data: [{ id: "scripted-model" }, { id: "other" }] });
  await site.restart();
  await page.goto("/");
  await pick(page.getByRole("combobox", { name: "Model" }), "custom:other");
  await send(page, "hello");
  await expect.poll(() => provider.requests.at(-1)?.body.model).toBe("other");
});

test("the page says when the environment overrides it", async ({ page }) => {
  await page.goto("/settings");
  await expect(page.getByText("OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL")).toBeVisible();
  await expect(card(page, "In use")).toContainText("scripted-model");
});

test.describe("in Chinese, dark, on a phone", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark", viewport: { width: 390, height: 800 } });

  test("the page fits, and words its errors in Chinese", async ({ page }) => {
    await page.goto("/settings");
    await page.getByLabel("服务", { exact: true }).selectOption("custom");
    await page.getByLabel("接口地址").fill("not an address");
    await card(page, "连接").getByRole("button", { name: "保存" }).click();
    await expect(card(page, "连接").getByRole("alert")).toContainText("必须是");
    expect(await page.getByRole("main").evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(390);
    await expectAccessible(page);
  });
});
