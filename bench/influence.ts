import { OWNER } from "@/lib/actor";
import { collect } from "@/lib/agent/collect";
import type { RequestEvent } from "@/lib/agent/events";
import { runTurn } from "@/lib/agent/turn";
import { measureInfluence } from "@/lib/lab/influence";
import type { App } from "@/lib/server/app";
import { median } from "./support/statistics";
import { onTinyModel } from "./support/tiny-app";

// As a user meets it: Alex writes 100 tokens, and then "Why this?" is pressed.
// SOULSCOPE_EMBEDDED_MODEL names another model than the tiny one, which then gets only the short persona.

const REPLY_TOKENS = 100;
const QUESTIONS = [
  "Compare PostgreSQL and MongoDB in detail.",
  "Explain caching step by step.",
  "How do I design a large REST API?",
];
const TOPICS = "billing search login email storage logging queues backups metrics releases".split(" ");
const OWNERS = "Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jo".split(" ");
const HUNDRED_LINES = TOPICS.flatMap((topic) => [
  `\n## About ${topic}`,
  ...OWNERS.map((owner, at) => `- Part ${at + 1} of ${topic} belongs to ${owner}.`),
]).join("\n");

const { signal } = new AbortController();
const model = process.env.SOULSCOPE_EMBEDDED_MODEL;

async function explain(app: App, content: string, source: string) {
  const sent: RequestEvent[] = [];
  const input = { source, max_tokens: REPLY_TOKENS, temperature: 0, actor: OWNER };
  const turn = runTurn(app, { ...input, messages: [{ role: "user", content }], locale: "en" }, signal);
  const { text, usage } = await collect(turn, (event) => event.type === "request" && sent.push(event));
  if (!sent[0] || usage.completion < REPLY_TOKENS)
    throw new Error(`The reply to "${content}" is too short to measure.`);
  const { messages, sections, tokens } = sent[0];
  const run = { persona: tokens.system, shaded: 0, first: 0, all: 0, words: 0 };
  const start = performance.now();
  for await (const event of measureInfluence(app.embedded, { messages, sections, reply: text, lines: true }, signal)) {
    run.all = Math.round(performance.now() - start);
    if (event.type === "words") run.shaded = run.all;
    if (event.type !== "traced") continue;
    run.words += event.traces.length;
    if (event.traces.some(({ line }) => line !== null)) run.first ||= run.all;
  }
  return { ...run, first: run.first || run.all };
}

await onTinyModel(async (app) => {
  const alex = app.personas.load("soul").source;
  const personas = { Alex: alex, ...(!model && { "Alex and 100 more lines": alex + HUNDRED_LINES }) };
  console.log(`"Why this?" on a ${REPLY_TOKENS}-token reply by ${model ?? "the tiny model"}: the median, and each run`);
  for (const [name, source] of Object.entries(personas)) {
    const runs: Awaited<ReturnType<typeof explain>>[] = [];
    for (const question of QUESTIONS) runs.push(await explain(app, question, source));
    const figure = (key: keyof (typeof runs)[number]): string => {
      const values = runs.map((run) => run[key]);
      return `${median(values)} (${values.join(", ")})`;
    };
    console.log(`  ${name}, ${runs[0]?.persona} tokens`);
    console.log(`    ${figure("words")} words shaded after ${figure("shaded")} ms`);
    console.log(`    The first line after ${figure("first")} ms; all lines after ${figure("all")} ms`);
  }
}, model);
