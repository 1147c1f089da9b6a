import { chromium, type Page } from "@playwright/test";
import { CHROMIUM_ARGS, findChromium } from "@/scripts/lib/chromium.mjs";

/** Gives `work` a page with empty storage. */
export async function inBrowser<T>(baseURL: string, work: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_ARGS });
  try {
    return await work(await browser.newPage({ baseURL, viewport: { width: 1440, height: 900 } }));
  } finally {
    await browser.close();
  }
}

interface Load {
  busyMs: number;
  wallMs: number;
  /** Where the busy time went, in words. The rest is mostly painting and the network. */
  parts: string;
  longTasks: number[];
}

/** What the page's main thread did during `work`, by Chromium's own count of processor time. */
export async function mainThread(page: Page, work: () => Promise<unknown>): Promise<Load> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () =>
    new Map((await session.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return durations;
  });
  const before = await read();
  await work();
  const after = await read();
  const spent = (name: string): number => Math.round(1000 * ((after.get(name) ?? 0) - (before.get(name) ?? 0)));
  return {
    busyMs: spent("TaskDuration"),
    wallMs: spent("Timestamp"),
    parts: `script ${spent("ScriptDuration")}, style ${spent("RecalcStyleDuration")}, layout ${spent("LayoutDuration")}`,
    longTasks: await tasks.jsonValue(),
  };
}

/** Sends a message and waits for the whole reply, without the polling of a locator, which would cost the page time. */
export async function exchange(page: Page, text: string): Promise<void> {
  await page.keyboard.insertText(text);
  const [response] = await Promise.all([page.waitForResponse("**/api/chat"), page.keyboard.press("Enter")]);
  await response.finished();
  await page.locator('button[aria-label="Send"]').waitFor();
}
