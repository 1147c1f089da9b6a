import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { memoryOf, PROBED } from "@/e2e/fixtures/probe";
import { joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { conversation } from "@/lib/testing/events";
import { reportFullClass } from "./support/full-class";
import { labLimits } from "./support/lab-limits";
import { reportManyPersonas } from "./support/many-personas";
import { onScriptedSite } from "./support/site";
import { median } from "./support/statistics";

// What it costs the server to refuse too much, and how the cost of accepted input grows with its size.

const RUNS = 5;
const MB = 1024 * 1024;
/** Ten times the size may cost this much more before the benchmark fails: timings of a few milliseconds are noisy. */
const WORST_RATIO = 20;

type Call = [path: string, body: string, method?: string];

const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");
const chat = (json: object): Call => ["/api/preview", JSON.stringify({ messages: conversation(1), ...json })];
const put = (path: string, source: string): Call => [path, JSON.stringify({ source }), "PUT"];
const suite = (source: string): Call => put("/api/suites/new", source);
const upload = (text: string): Call => ["/api/import/preview", text];
const SENTENCE = "Answer plainly, and give one example where it helps. ";

const TOO_MUCH: Record<string, () => Call> = {
  "A body of 80 MB": () => ["/api/chat", " ".repeat(80 * MB)],
  "200,000 messages": () => chat({ messages: conversation(100_000) }),
  "Two million empty messages": () => chat({ messages: Array(2_000_000).fill({}) }),
  "A persona of 5 MB": () => put("/api/personas/new", SENTENCE.repeat(100_000)),
  "An import of 160 MB": () => upload(" ".repeat(160 * MB)),
  "An import of 50,000 personas": () =>
    upload(`act,prompt\n${lines(50_000, (at) => `P${at},${SENTENCE.slice(0, 14)}`)}`),
  "An import of 4 million CSV rows": () => upload(`act,prompt\n${"a,b\n".repeat(4_000_000)}`),
  "An import of 600,000 JSON entries": () => upload(JSON.stringify(Array(600_000).fill({ act: "a", prompt: "b" }))),
  "YAML whose aliases unfold to a billion items": () =>
    suite(`a0: &a0 x\n${lines(9, (at) => `a${at + 1}: &a${at + 1} [${Array(10).fill(`*a${at}`)}]`)}`),
  "YAML with 10,000 aliases": () => suite(`tests:\n${lines(10_000, (at) => `- &a${at} q\n- *a${at}`)}`),
  "YAML nested 100,000 deep": () => suite(`tests: ${"[".repeat(100_000)}`),
  "A suite of 10,000 questions": () => suite(`tests:\n${lines(10_000, (at) => `- Question ${at}`)}`),
};

/** `run` makes each text new, so that no cache answers. */
const GROWING: Record<string, [usual: number, make: (size: number, run: number) => Call]> = {
  "History, rounds": [500, (size, run) => chat({ messages: conversation(size, ` ${run} ${SENTENCE.repeat(4)}`) })],
  "Persona, headings": [
    100,
    (size, run) => chat({ source: lines(size, (at) => `## Rule ${run}.${at}\n${SENTENCE.repeat(8)}`) }),
  ],
  "Import, personas": [
    200,
    (size, run) => upload(`act,prompt\n${lines(size, (at) => `P${run}.${at},"${SENTENCE.repeat(8)}"`)}`),
  ],
  "Suite, questions": [
    100,
    (size, run) =>
      put(
        `/api/suites/s${size}-${run}`,
        `tests:\n${lines(size, (at) => `- vars: {question: Q${run}.${at}}\n  assert: [{type: contains, value: x}]`)}`,
      ),
  ],
};

async function timed(url: string, [path, text, method = "POST"]: Call): Promise<{ ms: number; status: number }> {
  const body = Buffer.from(text);
  const start = performance.now();
  const response = await fetch(url + path, { method, body, headers: { authorization: `Bearer ${TOKEN}` } });
  await response.arrayBuffer();
  return { ms: performance.now() - start, status: response.status };
}

await onScriptedSite({ env: { ...PROBED, SOULSCOPE_TOKEN: TOKEN } }, async (site) => {
  const { url } = site;
  console.log("Refusals, each the first on a new server: status, time, and its peak memory over what it held before");
  for (const [name, make] of Object.entries(TOO_MUCH)) {
    await timed(url, chat({}));
    const before = (await memoryOf(url)).now;
    const { ms, status } = await timed(url, make());
    const rise = ((await memoryOf(url)).peak - before) / MB;
    console.log(`  ${name}: ${status}, ${ms.toFixed(0)} ms, ${rise.toFixed(0)} MB`);
    if (status < 400 || status >= 500) process.exitCode = 1;
    await site.restart();
  }

  const limits = { callsPerMinute: 1 };
  const { code } = await teacherAt(url).json("/api/classes", { json: { title: "Bench", limits } });
  const student = await joinAs(url, code, "s");
  await (await student("/api/chat", question("q"))).text();
  const [before, start] = [(await memoryOf(url)).now, performance.now()];
  for (let call = 0; call < 100; call++)
    if (!(await (await student("/api/chat", question("q"))).text()).includes("too_fast")) process.exitCode = 1;
  const [each, rise] = [(performance.now() - start) / 100, ((await memoryOf(url)).peak - before) / MB];
  console.log(`  100 calls over a student's rate: ${each.toFixed(1)} ms each, ${rise.toFixed(0)} MB`);

  console.log("The largest answers: size, median time, and the longest that the server was held in five requests");
  await reportFullClass(url);

  console.log(`Ten times the size, median of ${RUNS} after a warm-up`);
  writeFileSync(
    join(site.workspace, "config.yaml"),
    "persona: {max_history_messages: 20000}\nhistory: {max_rounds: 10000}\n",
  );
  for (const [name, [usual, make]] of Object.entries(GROWING)) {
    const [small, large]: [number[], number[]] = [[], []];
    for (let run = 0; run <= RUNS; run++) {
      for (const [size, times] of [
        [usual * 10, large],
        [usual, small],
      ] as const) {
        const { ms, status } = await timed(url, make(size, run));
        if (status !== 200) throw new Error(`${name} at ${size} was refused with ${status}`);
        if (run > 0) times.push(ms);
      }
    }
    const ratio = median(large) / median(small);
    console.log(
      `  ${name}: ${usual} in ${median(small).toFixed(1)} ms, ${usual * 10} in ${median(large).toFixed(1)} ms, ${ratio.toFixed(1)} times`,
    );
    if (ratio > WORST_RATIO) process.exitCode = 1;
  }
});

// On a site of its own, since its files would slow every other row.
await onScriptedSite({ env: { ...PROBED, SOULSCOPE_TOKEN: TOKEN } }, async ({ url, workspace }) => {
  console.log("Personas: size, median time, and the longest that the server was held in five requests");
  await reportManyPersonas(url, workspace);
});
await labLimits();
