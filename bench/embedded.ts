import { availableParallelism } from "node:os";
import { getLlama, JinjaTemplateChatWrapper, LlamaLogLevel } from "node-llama-cpp";
import { question } from "@/lib/testing/classroom";
import { getTinyModel } from "@/lib/testing/tiny-model";
import { exchange, inBrowser } from "./support/browser";
import { onScriptedSite } from "./support/site";
import { median } from "./support/statistics";
import { TINY_ENV } from "./support/tiny-app";

const SYSTEM = "You are a patient teacher who explains at length.";
const ESSAY = "Explain in detail how a database index works.";
const TOKENS = 200;
const RUNS = 3;

async function firstTokens(url: string, chat: number): Promise<number[]> {
  const messages: { role: string; content: string }[] = [];
  const times: number[] = [];
  for (let turn = 1; turn <= 8; turn++) {
    messages.push({ role: "user", content: `Give me fact number ${chat}${turn} about databases.` });
    const start = performance.now();
    const response = await fetch(`${url}/api/chat`, {
      method: "POST",
      body: JSON.stringify({ messages, max_tokens: 40 }),
    });
    let received = "";
    for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      received += text;
      if (times.length < turn && text.includes('"type":"text"')) times.push(performance.now() - start);
    }
    const pieces = [...received.matchAll(/^data: (\{"type":"text".*)$/gm)].map(
      ([, json = ""]) => JSON.parse(json).text,
    );
    messages.push({ role: "assistant", content: pieces.join("") });
  }
  return times;
}

/** The same prompt, greedy, on as many threads as the product takes. */
async function bareLibrary(modelPath: string): Promise<() => Promise<number>> {
  const llama = await getLlama({ gpu: "auto", build: "never", logLevel: LlamaLogLevel.error });
  llama.maxThreads = Math.max(1, Math.min(llama.cpuMathCores, availableParallelism() - 1));
  const model = await llama.loadModel({ modelPath });
  const sequence = (await model.createContext({ contextSize: 8192 })).getSequence();
  const wrapper = new JinjaTemplateChatWrapper({ template: model.fileInfo.metadata.tokenizer.chat_template ?? "" });
  const { contextText } = wrapper.generateContextState({
    chatHistory: [
      { type: "system", text: SYSTEM },
      { type: "user", text: ESSAY },
      { type: "model", response: [] },
    ],
  });
  return async () => {
    await sequence.clearHistory();
    const times: number[] = [];
    for await (const _ of sequence.evaluate(contextText.tokenize(model.tokenizer), { temperature: 0 })) {
      if (times.push(performance.now()) === TOKENS) break;
    }
    return (1000 * (times.length - 1)) / ((times.at(-1) ?? 0) - (times[0] ?? 0));
  };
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
    const bare = await bareLibrary(file);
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
        const tokens = Number(/(\d+) out/.exec(await page.getByRole("article").innerText())?.[1]);
        shown.push((1000 * (tokens - 1)) / ((times.at(-1) ?? 0) - (times[0] ?? 0)));
      }
    });
    console.log(
      `Tokens a second: ${median(shown).toFixed(1)} in the browser, ${median(own).toFixed(1)} in the bare library, ${((100 * median(shown)) / median(own)).toFixed(0)}%`,
    );
  });
  process.exit();
}
