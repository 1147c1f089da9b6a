import { OWNER } from "@/lib/actor";
import { collect } from "@/lib/agent/collect";
import type { RequestEvent } from "@/lib/agent/events";
import { runTurn } from "@/lib/agent/turn";
import { measureInfluence } from "@/lib/lab/influence";
import { median } from "./support/statistics";
import { onTinyModel } from "./support/tiny-app";

// As a user meets it: Alex writes 100 tokens, and then the reply is shaded.

const QUESTIONS = [
  "Compare PostgreSQL and MongoDB in detail.",
  "Explain caching step by step.",
  "How do I design a large REST API?",
];

await onTinyModel(async (app) => {
  const { signal } = new AbortController();
  const [shaded, complete]: [number[], number[]] = [[], []];
  for (const content of QUESTIONS) {
    const sent: RequestEvent[] = [];
    const turn = runTurn(
      app,
      { messages: [{ role: "user", content }], max_tokens: 100, temperature: 0, actor: OWNER, locale: "en" },
      signal,
    );
    const { text, usage } = await collect(turn, (event) => event.type === "request" && sent.push(event));
    if (!sent[0] || usage.completion < 100) throw new Error(`The reply to "${content}" is too short to measure.`);
    const start = performance.now();
    for await (const { type } of measureInfluence(
      app.embedded,
      { messages: sent[0].messages, sections: sent[0].sections, reply: text },
      signal,
    )) {
      if (type === "words") shaded.push(performance.now() - start);
    }
    complete.push(performance.now() - start);
  }
  console.log(`Word influence on a 100-token reply, median of ${QUESTIONS.length}`);
  console.log(
    `  Shaded after ${Math.round(median(shaded))} ms; all four sections after ${Math.round(median(complete))} ms`,
  );
});
