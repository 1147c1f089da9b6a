import { fork } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startSite } from "@/e2e/fixtures/site";
import { type ScriptedProvider, startScriptedProvider } from "@/lib/testing/scripted-provider";
import { median, percentile } from "./support/statistics";

// The provider, the server and this client are three processes, which share the machine's cores.

const SINGLE_RUNS = 300;
const TOKENS_PER_SECOND = 50;
const STREAM_TOKENS = 300;
const OPENING_MS = 3000;
const MARK = "§";

async function provide(): Promise<void> {
  const provider = await startScriptedProvider();
  const pieces = Array(STREAM_TOKENS).fill(`${MARK} word`);
  provider.script(({ messages }) =>
    messages.at(-1)?.content === "long" ? { text: pieces, delayMs: 1000 / TOKENS_PER_SECOND, firstAtOnce: true } : MARK,
  );
  process.on("disconnect", () => process.exit()).send?.(provider.baseUrl);
}

const agent = new Agent({ keepAlive: true });

function ask(url: string, content: string): Promise<{ firstMs: number; tokens: number }> {
  const start = performance.now();
  const result = { firstMs: Number.POSITIVE_INFINITY, tokens: 0 };
  return new Promise((resolve) => {
    const posting = request(url, { method: "POST", agent }, (response) => {
      response.setEncoding("utf8").on("data", (text: string) => {
        const count = text.split(MARK).length - 1;
        if (count > 0 && result.tokens === 0) result.firstMs = performance.now() - start;
        result.tokens += count;
      });
      response.on("close", () => resolve(result));
    });
    posting.on("error", () => resolve(result)).end(JSON.stringify({ messages: [{ role: "user", content }] }));
  });
}

async function single(url: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 2 * SINGLE_RUNS; run++) times.push((await ask(url, "short")).firstMs);
  return median(times.slice(SINGLE_RUNS));
}

async function crowd(url: string, streams: number): Promise<string> {
  const results = await Promise.all(
    Array.from({ length: streams }, (_, at) => sleep((at * OPENING_MS) / streams).then(() => ask(url, "long"))),
  );
  const lost = results.filter(({ tokens }) => tokens !== STREAM_TOKENS).length;
  return `${percentile(
    results.map(({ firstMs }) => firstMs),
    0.99,
  ).toFixed(1)} ms, ${lost} lost`;
}

async function measure(): Promise<void> {
  const child = fork(fileURLToPath(import.meta.url), ["provider"]);
  const [baseUrl] = await once(child, "message");
  const site = await startSite({ baseUrl } as ScriptedProvider);
  const [direct, relayed] = [`${baseUrl}/chat/completions`, `${site.url}/api/chat`];
  try {
    console.log(
      `First token, median of ${SINGLE_RUNS}: ${(await single(direct)).toFixed(1)} ms direct, ${(await single(relayed)).toFixed(1)} ms through the server`,
    );
    for (const streams of [100, 300]) {
      console.log(
        `${streams} streams, first token p99: direct ${await crowd(direct, streams)}; through the server ${await crowd(relayed, streams)}`,
      );
    }
  } finally {
    agent.destroy();
    await site.close();
    child.disconnect();
  }
}

await (process.argv[2] === "provider" ? provide() : measure());
