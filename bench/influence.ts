import { OWNER } from "@/lib/actor";
import { collect } from "@/lib/agent/collect";
import type { RequestEvent } from "@/lib/agent/events";
import { runTurn } from "@/lib/agent/turn";
import { measureInfluence } from "@/lib/lab/influence";
import { median } from "./support/statistics";
import { onTinyModel } from "./support/tiny-app";

// As a user meets it: Alex writes 100 tokens, and then "Why this?" is pressed. SOULSCOPE_EMBEDDED_MODEL names another model.

const REPLY_TOKENS = 100;
const QUESTIONS = [
  "Compare PostgreSQL and MongoDB in detail.",
  "Explain caching step by step.",
  "How do I design a large REST API?",
];

await onTinyModel(async (app) => {
  const { signal } = new AbortController();
  const runs: { shaded: number; first: number; all: number }[] = [];
  for (const content of QUESTIONS) {
    const sent: RequestEvent[] = [];
    const turn = runTurn(
      app,
      { messages: [{ role: "user", content }], max_tokens: REPLY_TOKENS, temperature: 0, actor: OWNER, locale: "en" },
      signal,
    );
    const { text, usage } = await collect(turn, (event) => event.type === "request" && sent.push(event));
    if (!sent[0] || usage.completion < REPLY_TOKENS)
      throw new Error(`The reply to "${content}" is too short to measure.`);
    const { messages, sections, model } = sent[0];
    const run = { shaded: 0, first: 0, all: 0 };
    const lines: (number | null)[] = [];
    const start = performance.now();
    for await (const event of measureInfluence(
      app.embedded,
      { messages, sections, reply: text, lines: true },
      signal,
    )) {
      run.all = Math.round(performance.now() - start);
      if (event.type === "words") run.shaded = run.all;
      if (event.type === "traced") lines.push(...event.traces.map(({ line }) => line));
      if (lines.some((line) => line !== null)) run.first ||= run.all;
    }
    runs.push(run);
    const traced = lines.filter((line) => line !== null);
    console.log(
      `${model.model}: ${lines.length} words shaded in ${run.shaded} ms, ${traced.length} traced to ${new Set(traced).size} lines in ${run.all} ms`,
    );
  }
  const [shaded, first, all] = (["shaded", "first", "all"] as const).map((key) => median(runs.map((run) => run[key])));
  console.log(`"Why this?" on a ${REPLY_TOKENS}-token reply, median of ${QUESTIONS.length}`);
  console.log(`  Shaded after ${shaded} ms; the first line after ${first} ms; all lines after ${all} ms`);
}, process.env.SOULSCOPE_EMBEDDED_MODEL);
