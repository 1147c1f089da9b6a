import { randomUUID } from "node:crypto";
import { caller, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { onScriptedSite } from "./support/site";
import { median, percentile } from "./support/statistics";

// 200 visitors send a message in the same instant. What was used is counted at the provider, not by the server.

const VISITORS = 200;
const PIECES = 20;
const PERSONA = "---\nname: Mira\ngreeting: Welcome in.\n---\nYou run a bike shop, and answer in a sentence or two.";
const RUNS = [
  { dailyTokens: 200_000, atOnce: 16 },
  { dailyTokens: 5000, atOnce: 16 },
  { dailyTokens: 5000, atOnce: 200 },
];

async function visit(url: string, publication: string, name: string) {
  const visitor = caller(url, { authorization: `Visitor ${randomUUID()}` });
  const path = `/api/p/${publication}`;
  const start = performance.now();
  // A refusal is a status before the stream has begun, and an event after.
  const answer = await (await visitor(`${path}/messages`, { json: { text: name } })).text();
  const ms = performance.now() - start;
  const { turns } = await visitor.json(path);
  const pieces = [...answer.matchAll(/^data: (.*)/gm)].map(([, data]) => JSON.parse(data ?? "").text ?? "");
  const due = `${name};`.repeat(PIECES);
  const isWhole = pieces.join("") === due && turns.length === 1 && turns[0].reply === due;
  return { isWhole, isRefused: answer.includes('"budget_spent"') && turns.length === 0, ms };
}

const files = Object.fromEntries(RUNS.map((_, at) => [`personas/shop-${at}.md`, PERSONA]));

await onScriptedSite({ env: { SOULSCOPE_TOKEN: TOKEN }, files }, async ({ url }, provider) => {
  let used = 0;
  provider.script(({ messages }) => {
    const prompt = messages.reduce((sum, { content }) => sum + 4 + Math.ceil((content?.length ?? 0) / 4), 0);
    used += prompt + PIECES;
    const text = Array(PIECES).fill(`${messages.at(-1)?.content};`);
    return { text, delayMs: 20, usage: { prompt, completion: PIECES } };
  });
  const owner = teacherAt(url);
  console.log(`${VISITORS} visitors ask at once; a reply takes 0.4 s`);
  for (const [at, limits] of RUNS.entries()) {
    const { publication } = await owner.json(`/api/personas/shop-${at}/publish`, { json: {} });
    const settings = `/api/publications/${publication}`;
    await owner(settings, { method: "PUT", json: { limits: { ...limits, replyTokens: 50 } } });
    used = 0;
    const results = await Promise.all(Array.from({ length: VISITORS }, (_, n) => visit(url, publication, `v${n}`)));
    const times = results.filter(({ isWhole }) => isWhole).map(({ ms }) => ms);
    const refused = results.filter(({ isRefused }) => isRefused).length;
    const wrong = VISITORS - times.length - refused;
    const { spentToday } = await owner.json(settings);
    console.log(
      `  Budget ${limits.dailyTokens}, ${limits.atOnce} at once: ${times.length} answered, ${refused} refused for budget, ${wrong} lost or crossed; ${used} tokens used, ${spentToday} charged`,
    );
    console.log(
      `    Whole reply after ${Math.round(median(times))} ms (median), ${Math.round(percentile(times, 0.99))} ms (p99)`,
    );
    if (wrong > 0 || times.length === 0 || used > limits.dailyTokens || used !== spentToday) process.exitCode = 1;
  }
});
