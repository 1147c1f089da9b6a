import type { Page } from "@playwright/test";
import { inBrowser } from "./support/browser";
import { onScriptedSite } from "./support/site";
import { median } from "./support/statistics";

const [CHATS, ROUNDS, REPLY_WORDS] = [5000, 4, 190];
const ENGLISH =
  `the of and to a in is that for it with as on be this you can use when data query index server request cache
  table value error result because function returns client message thread memory process simple example`.split(/\s+/);
const CHINESE = "我们 可以 使用 数据 这个 需要 如果 因为 服务器 请求 缓存 结果 函数 返回 一个 的 是 ， 。".split(" ");
const QUERIES = ["postgres kafka", "the", "server cache error", "nowhere", "e t zq", "数据库迁移", "服务器 缓存"];

let state = 15;
function pickFrom(words: string[]): string {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return words[Math.floor((state / 2 ** 32) * words.length)] ?? "";
}

/** A third are in Chinese, and one in a hundred holds the rare words. */
function chat(number: number): object {
  const [words, gap] = number % 3 ? [ENGLISH, " "] : [CHINESE, ""];
  const text = (length: number): string => Array.from({ length }, () => pickFrom(words)).join(gap);
  const rare = number % 100 === 0 ? " Kafka, 迁移, Postgres, 数据库" : "";
  const messages = Array.from({ length: 2 * ROUNDS }, (_, at) => ({
    id: `m${at}`,
    parentId: at ? `m${at - 1}` : null,
    createdAt: at + 1,
    ...(at % 2
      ? { role: "assistant", outcome: "done", content: text(REPLY_WORDS) + rare }
      : { role: "user", content: text(20) }),
  }));
  const headId = `m${2 * ROUNDS - 1}`;
  return { id: `c${number}`, title: text(5), personaId: null, headId, createdAt: number, updatedAt: number, messages };
}

/** From the input to the frame after the list says how many it found. */
function timeQuery(page: Page, query: string): Promise<number> {
  return page.evaluate(async (typed) => {
    const field = document.querySelector("nav input[type=search]");
    const said = (): string => document.querySelector("nav:has(input[type=search]) p[role=status]")?.textContent ?? "";
    const type = (text: string): void => {
      Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set?.call(field, text);
      field?.dispatchEvent(new Event("input", { bubbles: true }));
    };
    type("");
    while (said()) await new Promise(requestAnimationFrame);
    const start = performance.now();
    type(typed);
    while (!/^(Found|No chat)/.test(said())) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, query);
}

async function untilSynced(page: Page): Promise<number> {
  const start = performance.now();
  while ((await (await page.request.get("/api/sync")).json()).chats < CHATS) await page.waitForTimeout(250);
  return (performance.now() - start) / 1000;
}

await onScriptedSite({}, async ({ url }) => {
  const chats = Array.from({ length: CHATS }, (_, at) => chat(at));
  const buffer = Buffer.from(JSON.stringify({ format: "soulscope-chats", version: 1, chats }));
  console.log(`${CHATS} chats of ${2 * ROUNDS} messages, ${(buffer.length / 1e6).toFixed(0)} MB as an export`);
  await inBrowser(url, async (page) => {
    await page.goto("/");
    await page
      .locator("nav input[type=file]")
      .setInputFiles({ name: "chats.json", mimeType: "application/json", buffer });
    await page.getByText(/^Imported /).waitFor({ timeout: 300_000 });
    console.log(`The server has them all ${(await untilSynced(page)).toFixed(0)} s after the import`);
    await page.reload();
    await page.locator("nav input[type=search]").waitFor();
    console.log(
      `Straight after a reload, with nothing read yet: ${Math.round(await timeQuery(page, "postgres kafka"))} ms`,
    );
    for (const query of QUERIES) {
      const times: number[] = [];
      for (let run = 0; run < 5; run++) times.push(await timeQuery(page, query));
      console.log(
        `"${query}": ${Math.round(median(times))} ms (median of 5; at most ${Math.round(Math.max(...times))})`,
      );
    }
  });
});
