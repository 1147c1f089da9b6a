import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { inBrowser } from "@/bench/support/browser";
import { onScriptedSite } from "@/bench/support/site";
import { PACKAGE_ROOT } from "@/lib/testing/sandbox";
import { film, pointAt, press } from "./camera";

// Films the README's SOUL.md on a real model. No provider is set, and nothing is sped up.

const QUESTION = "Who are you, and where is your shop?";
const TRACED_WORDS = ["Arrr", "Mira", "Ludlow"];
const TO_READ_MS = 1800;
const DOWNLOAD_MS = 3_600_000;

const [, soul = ""] = /```markdown\n(.*?)```/s.exec(readFileSync(join(PACKAGE_ROOT, "README.md"), "utf8")) ?? [];
const env = {
  SOULSCOPE_EMBEDDED_MODEL: process.env.SOULSCOPE_EMBEDDED_MODEL ?? "SmolLM2-1.7B",
  SOULSCOPE_MODELS: process.env.SOULSCOPE_MODELS,
  HF_ENDPOINT: process.env.HF_ENDPOINT,
};

async function act(page: Page): Promise<void> {
  const button = (name: string): Locator => page.getByRole("button", { name, exact: true });
  const read = (): Promise<void> => page.waitForTimeout(TO_READ_MS);
  await read();
  await page.getByRole("textbox", { name: "Message" }).pressSequentially(QUESTION, { delay: 35 });
  await page.keyboard.press("Enter");
  await button("Why this?").waitFor();
  await read();

  await press(button("Try this line"));
  await read();
  await press(button("Ask again"));
  await page.getByTestId("side").last().getByRole("button", { name: "Why this?" }).waitFor();
  await read();
  await press(button("Finish"));

  await press(button("Why this?").last());
  for (const name of TRACED_WORDS) {
    await pointAt(page.getByRole("toolbar").getByRole("button", { name }).first());
    await page.locator("[data-why=lit]", { hasText: name }).waitFor();
    await read();
  }
}

await onScriptedSite({ useProvider: false, env, files: { "SOUL.md": soul } }, ({ url }) =>
  inBrowser(url, async (page) => {
    // Loads the model, so that the film starts with it ready.
    const data = { persona: null, max_tokens: 1, messages: [{ role: "user", content: "Hi" }] };
    await page.request.post("/api/chat", { data, timeout: DOWNLOAD_MS });
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.goto("/");
    await page.getByRole("textbox", { name: "Persona text" }).waitFor();
    const gif = await film(page, () => act(page));
    writeFileSync(join(PACKAGE_ROOT, "docs", "first-minute.gif"), gif);
    console.log(`docs/first-minute.gif: ${Math.round(gif.length / 1024)} KB`);
  }),
);
