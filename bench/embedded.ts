import type { TurnRequest } from "@/lib/agent/input";
import { question } from "@/lib/testing/classroom";
import { getTinyModel } from "@/lib/testing/tiny-model";
import { bareLibrary } from "./support/bare-library";
import { exchange, inBrowser } from "./support/browser";
import { onScriptedSite } from "./support/site";
import { median } from "./support/statistics";
import { timedChat } from "./support/timed-chat";
import { TINY_ENV } from "./support/tiny-app";

const SYSTEM = "You are a patient teacher who explains at length.";
const ESSAY = "Explain in detail how a database index works.";
const TOKENS = 200;
const RUNS = 3;

async function firstTokens(url: string, chat: number): Promise<number[]> {
  const messages: TurnRequest["messages"] = [];
  const times: number[] = [];
  for (let turn = 1; turn <= 8; turn++) {
    messages.push({ role: "user", content: `Give me fact number ${chat}${turn} about databases.` });
    const { text, firstTokenMs } = await timedChat(url, { messages, max_tokens: 40 });
    times.push(firstTokenMs);
    messages.push({ role: "assistant", content: text });
  }
  return times;
}

const { file } = await getTinyModel("the benchmark of the embedded model");
if (file) {
  await onScriptedSite({ useProvider: false, env: TINY_ENV }, async (site) => {
    const chats: number[][] = [];
    for (let chat = 1; chat <= RUNS; chat++) chats.push(await firstTokens(site.url, chat));
    const [second = 0, eighth = 0] = [1, 7].map((turn) => median(chats.map((times) => times[turn] ?? 0)));
    console.log(
      `First token with Alex: turn 2 ${second.toFixed(0)} ms, turn 8 ${eighth.toFixed(0)} ms, ${(eighth / second).toFixed(2)} times`,
    );

    await site.restart({
      files: { "SOUL.md": SYSTEM, "config.yaml": `model: {temperature: 0, max_tokens: ${TOKENS}}` },
    });
    await (
      await fetch(`${site.url}/api/chat`, {
        method: "POST",
        body: JSON.stringify(question("Hi", { max_tokens: 1 }).json),
      })
    ).text();
    const bare = await bareLibrary(file, { system: SYSTEM, question: ESSAY, tokens: TOKENS });
    const [shown, own]: [number[], number[]] = [[], []];
    await inBrowser(site.url, async (page) => {
      await page.goto("/");
      for (let run = 0; run < RUNS; run++) {
        own.push(await bare());
        await page.getByRole("button", { name: "New chat" }).click();
        await page.locator("textarea").focus();
        const drawn = await page.evaluateHandle(() => {
          const seen = { length: 0, times: [] as number[] };
          new MutationObserver(() => {
            const length = document.querySelector('[data-testid="reply-text"]')?.textContent.length ?? 0;
            if (length > seen.length) seen.times.push(performance.now());
            seen.length = length;
          }).observe(document.body, { subtree: true, childList: true, characterData: true });
          return seen.times;
        });
        await exchange(page, ESSAY);
        const times = await drawn.jsonValue();
        const tokens = Number(/(\d+) tokens/.exec(await page.getByRole("article").innerText())?.[1]);
        shown.push((1000 * (tokens - 1)) / ((times.at(-1) ?? 0) - (times[0] ?? 0)));
      }
    });
    console.log(
      `Tokens a second: ${median(shown).toFixed(1)} in the browser, ${median(own).toFixed(1)} in the bare library, ${((100 * median(shown)) / median(own)).toFixed(0)}%`,
    );
  });
  process.exit();
}
