import type { Page } from "@playwright/test";
import type { ScriptedProvider } from "@/lib/testing/scripted-provider";
import { exchange, inBrowser, mainThread } from "./support/browser";
import { onScriptedSite } from "./support/site";
import { median } from "./support/statistics";

const CHARACTERS_PER_SECOND = 2000;
const PIECE = 20;

function markdown(length: number): string {
  const block = (n: number): string =>
    `## Step ${n}\n\nA **cache** keeps what was *slow* to get, so that \`read(key)\` is quick the second time. 缓存保存取得较慢的数据。It helps when reads far outnumber writes, and hurts when a stale answer is worse than a slow one.\n\n- Set a lifetime for each key.\n- Measure the hit rate before you tune anything.\n\n` +
    `\`\`\`python\ndef read(key: str, ttl: int = ${n}) -> bytes:\n    if (hit := cache.get(key)) is not None:\n        return hit  # fast path\n    value = database.fetch(key)\n    cache.set(key, value, ttl)\n    return value\n\`\`\`\n\n` +
    `| Store | Read | Write |\n|---|---|---|\n| Memory | ${n} µs | 2 µs |\n| Disk | 90 µs | 400 µs |\n| Network | 1 ms | 3 ms |\n\n`;
  let text = "";
  for (let n = 1; text.length < length; n++) text += block(n);
  return text.slice(0, length);
}

async function stream(page: Page, provider: ScriptedProvider, length: number) {
  provider.script({
    text: markdown(length).match(new RegExp(`.{1,${PIECE}}`, "gs")) ?? [],
    delayMs: (1000 * PIECE) / CHARACTERS_PER_SECOND - 0.5,
  });
  await page.locator("textarea").focus();
  return mainThread(page, () => exchange(page, "Explain caching."));
}

async function open(page: Page): Promise<void> {
  await page.goto("/");
  await page.locator("textarea").waitFor();
  await page.waitForLoadState("networkidle");
}

/** 499 short chats, and one of 2,000 messages. */
function archive(): Buffer {
  const chat = (id: string, length: number) => {
    const messages = Array.from({ length }, (_, at) => ({
      id: `m${at}`,
      parentId: at ? `m${at - 1}` : null,
      createdAt: at + 1,
      ...(at % 2
        ? { role: "assistant", outcome: "done", content: markdown(700) }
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
  await stream(page, provider, 1000);
  const typing = await mainThread(page, () => page.keyboard.type("x".repeat(100), { delay: 40 }));
  const streaming = await stream(page, provider, 10_000);
  return `${(typing.busyMs / 100).toFixed(1)} ms a key, ${streaming.busyMs} ms for 10,000 characters`;
}

await onScriptedSite({}, async ({ url }, provider) => {
  await inBrowser(url, async (page) => {
    await open(page);
    const sizes = await page.evaluate(() =>
      (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
        .filter(({ name }) => name.endsWith(".js"))
        .map(({ encodedBodySize }) => encodedBodySize),
    );
    console.log(
      `Compressed script before the first message: ${Math.round(sizes.reduce((sum, size) => sum + size) / 1000)} KB`,
    );
  });

  for (const length of [20_000, 40_000]) {
    const { busyMs, longTasks } = await inBrowser(url, (page) => open(page).then(() => stream(page, provider, length)));
    console.log(
      `${length} characters of Markdown: main thread busy ${busyMs} ms; tasks over 50 ms: ${longTasks.join(", ") || "none"}`,
    );
  }

  console.log(`An empty chat: ${await inBrowser(url, (page) => open(page).then(() => useChat(page, provider)))}`);
  await inBrowser(url, async (page) => {
    await open(page);
    await page
      .locator("nav input[type=file]")
      .setInputFiles({ name: "chats.json", mimeType: "application/json", buffer: archive() });
    await page.getByText("Imported 500 chats.").waitFor({ timeout: 120_000 });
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
});
