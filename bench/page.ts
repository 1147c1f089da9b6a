import type { Page } from "@playwright/test";
import { scriptBytes } from "@/e2e/fixtures/script-size";
import type { ScriptedProvider } from "@/lib/testing/scripted-provider";
import { exchange, inBrowser, mainThread } from "./support/browser";
import { LONG_REPLIES } from "./support/long-replies";
import { onScriptedSite } from "./support/site";
import { median } from "./support/statistics";

const CHARACTERS_PER_SECOND = 2000;
const PIECE = 8;
const SETTLE_MS = 1000;
const PHONE = { width: 390, height: 844 };

const composer = (page: Page) => page.getByRole("textbox", { name: "Message" });

async function stream(page: Page, provider: ScriptedProvider, text: string) {
  provider.script({
    text: text.match(new RegExp(`.{1,${PIECE}}`, "gs")) ?? [],
    delayMs: (1000 * PIECE) / CHARACTERS_PER_SECOND,
  });
  await composer(page).focus();
  return mainThread(page, () => exchange(page, "Explain caching."));
}

/** With the sidebar and the editor open. The editor polls its file, so the network is never idle. */
async function open(page: Page): Promise<void> {
  await page.goto("/");
  await page.getByRole("textbox", { name: "Persona text" }).waitFor();
  await page.waitForTimeout(SETTLE_MS);
}

/** 499 short chats, and one of 2,000 messages. */
function archive(): Buffer {
  const chat = (id: string, length: number) => {
    const messages = Array.from({ length }, (_, at) => ({
      id: `m${at}`,
      parentId: at ? `m${at - 1}` : null,
      createdAt: at + 1,
      ...(at % 2
        ? { role: "assistant", outcome: "done", content: LONG_REPLIES.mixed(700) }
        : { role: "user", content: `Question ${at} of ${id}` }),
    }));
    return { id, title: id, personaId: "soul", headId: `m${length - 1}`, createdAt: 1, updatedAt: length, messages };
  };
  const chats = [...Array.from({ length: 499 }, (_, at) => chat(`short ${at}`, 4)), chat("long", 2000)];
  return Buffer.from(JSON.stringify({ format: "soulscope-chats", version: 1, chats }));
}

/** From the click to the frame after the last message is in the page. */
function openLongChat(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const start = performance.now();
    [...document.querySelectorAll("nav button")]
      .find((button) => button.textContent === "long")
      ?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const isShown = (): boolean =>
      [...document.querySelectorAll('[data-testid="question-text"]')].at(-1)?.textContent === "Question 1998 of long";
    while (!isShown()) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
  });
}

async function useChat(page: Page, provider: ScriptedProvider): Promise<string> {
  await stream(page, provider, LONG_REPLIES.mixed(1000));
  const typing = await mainThread(page, () => page.keyboard.type("x".repeat(100), { delay: 40 }));
  const streaming = await stream(page, provider, LONG_REPLIES.mixed(10_000));
  return `${(typing.busyMs / 100).toFixed(1)} ms a key, ${streaming.busyMs} ms for 10,000 characters`;
}

type Part = (url: string, provider: ScriptedProvider) => Promise<void>;

const script: Part = async (url) => {
  // A browser takes Brotli from localhost and over HTTPS. Over plain HTTP on a network it takes gzip.
  for (const encoding of ["br", "gzip"]) {
    for (const locale of ["en", "zh"]) {
      const bytes = await inBrowser(url, async (page) => {
        await page.setViewportSize(PHONE);
        await page.setExtraHTTPHeaders({ "accept-language": locale, "accept-encoding": encoding });
        await page.goto("/");
        await page.locator("textarea").waitFor();
        await page.waitForLoadState("networkidle");
        return scriptBytes(page);
      });
      console.log(
        `Script before the first message, on a phone (${locale}, ${encoding}): ${(bytes / 1000).toFixed(1)} KB`,
      );
    }
  }
};

const longReply =
  (kind: keyof typeof LONG_REPLIES): Part =>
  (url, provider) =>
    inBrowser(url, async (page) => {
      await open(page);
      const { busyMs, wallMs, parts, longTasks } = await stream(page, provider, LONG_REPLIES[kind](20_000));
      console.log(
        `20,000 characters (${kind}) in ${(wallMs / 1000).toFixed(1)} s: busy ${busyMs} ms (${parts}); tasks over 50 ms: ${longTasks.join(", ") || "none"}`,
      );
    });

const history: Part = async (url, provider) => {
  console.log(`An empty chat: ${await inBrowser(url, (page) => open(page).then(() => useChat(page, provider)))}`);
  await inBrowser(url, async (page) => {
    await open(page);
    await page
      .locator("nav input[type=file]")
      .setInputFiles({ name: "chats.json", mimeType: "application/json", buffer: archive() });
    await page.getByText("Imported 500 chats.").waitFor({ timeout: 120_000 });
    while ((await (await page.request.get("/api/sync")).json()).chats < 500) await page.waitForTimeout(250);
    const times: number[] = [];
    for (let run = 0; run < 5; run++) {
      await page.locator("nav button", { hasText: "short" }).first().click();
      await open(page);
      times.push(await openLongChat(page));
    }
    console.log(
      `2,000 messages among 500 chats: opens in ${Math.round(median(times))} ms (median of 5, each after a reload); ${await useChat(page, provider)}`,
    );
  });
};

const PARTS = { script, mixed: longReply("mixed"), code: longReply("code"), table: longReply("table"), history };

await onScriptedSite({}, async ({ url }, provider) => {
  const wanted = process.argv.slice(2);
  const unknown = wanted.find((name) => !(name in PARTS));
  if (unknown) throw new Error(`There is no part "${unknown}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
  for (const [name, part] of Object.entries(PARTS))
    if (wanted.length === 0 || wanted.includes(name)) await part(url, provider);
});
