import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { inBrowser } from "./support/browser";
import { writeLargeExport } from "./support/large-export";
import { onScriptedSite } from "./support/site";
import { median, percentile } from "./support/statistics";

const EXPORT_BYTES = 200e6;
const KEY_EVERY_MS = 100;
const GIVE_UP_MS = 300_000;

/** Imports while typing, and gives the figures in words. */
async function importWhileTyping(page: Page, path: string): Promise<string> {
  await page.goto("/");
  await page.getByRole("textbox", { name: "Persona text" }).waitFor();
  const composer = page.getByRole("textbox", { name: "Message" });
  await composer.focus();
  const seen = await page.evaluateHandle(() => {
    const noted = { pauses: [] as number[], keys: [] as number[] };
    new PerformanceObserver((list) => noted.pauses.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => noted.keys.push(performance.now() - timeStamp))),
    );
    return noted;
  });
  const card = page.getByRole("region", { name: "Import of chats" });
  const start = performance.now();
  await page.locator("nav input[type=file]").setInputFiles(path);
  await card.waitFor();
  let typed = 0;
  const isRunning = () => page.evaluate(() => document.querySelector("section progress") !== null);
  for (; (await isRunning()) && performance.now() - start < GIVE_UP_MS; typed++)
    await page.keyboard.press(typed % 6 === 5 ? "Space" : "x", { delay: KEY_EVERY_MS });
  const seconds = (performance.now() - start) / 1000;
  const { pauses, keys } = await seen.jsonValue();
  const lost = typed - (await composer.inputValue()).length;
  const [usual, slow, worst] = [median(keys), percentile(keys, 0.99), Math.max(...keys)].map(Math.round);
  return [
    `${seconds.toFixed(1)} s: "${(await card.innerText()).trim()}"`,
    `${typed} keys, ${lost} lost; from key to frame ${usual} ms (median), ${slow} (p99), ${worst} at most`,
    `tasks over 50 ms: ${pauses.length}, the longest ${Math.max(0, ...pauses)} ms`,
  ].join("\n  ");
}

const folder = await mkdtemp(join(tmpdir(), "soulscope-import-"));
try {
  const path = join(folder, "export.zip");
  const { chats, messages } = writeLargeExport(path, EXPORT_BYTES);
  console.log(`A ChatGPT export of ${EXPORT_BYTES / 1e6} MB, zipped: ${chats} chats, ${messages} messages`);
  await onScriptedSite({}, ({ url }) =>
    inBrowser(url, async (page) => {
      console.log(`First import, ${await importWhileTyping(page, path)}`);
      await page.getByRole("textbox", { name: "Message" }).fill("");
      console.log(`The same file again, ${await importWhileTyping(page, path)}`);
    }),
  );
} finally {
  await rm(folder, { recursive: true });
}
