import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import type { Site } from "@/e2e/fixtures/site";
import type { TurnRequest } from "@/lib/agent/input";
import { CATALOGUE, publishedSampling, resolveModel } from "@/lib/model/embedded/catalogue";
import { type RealOllama, startOllama } from "@/lib/testing/real-servers/ollama";
import { obtainModel } from "@/lib/testing/tiny-model";
import { bareLibrary } from "./support/bare-library";
import { onScriptedSite } from "./support/site";
import { median } from "./support/statistics";
import { type TimedReply, timedChat } from "./support/timed-chat";

const RUNS = 3;
const REPLY_TOKENS = 64;
const NAME = "bench";
const ALEX = readFileSync(path.join("dist", "templates", "SOUL.md"), "utf8");
const TOPICS = ["a database index", "TCP", "a hash table", "garbage collection"];
const BUSY_LIMIT_MS = 120_000;

/** A model, reached through a site of its own. */
interface Side {
  site: Site;
  /** Ends the process that holds the model. */
  restart(): Promise<unknown>;
  memory(): number;
}

const spec = resolveModel(process.env.SOULSCOPE_EMBEDDED_MODEL || CATALOGUE.fallback.id, CATALOGUE);
const essay = (topic: string): string => `Explain in detail, step by step, how ${topic} works.`;

function ask({ site }: Side, question: string, more: Partial<TurnRequest> = {}): Promise<TimedReply> {
  const { temperature, top_p } = publishedSampling(CATALOGUE.fallback.name);
  const messages = [{ role: "user", content: question } as const];
  return timedChat(site.url, { messages, temperature, top_p, max_tokens: REPLY_TOKENS, ...more });
}

/** Resident gigabytes of a process's children, and of the process itself if it is the model's server. */
function residentUnder(pid: number, withParent: boolean): number {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const counted = processes.filter(([id, parent]) => parent === pid || (withParent && id === pid));
  return (counted.reduce((sum, [, , kibibytes = 0]) => sum + kibibytes, 0) * 1024) / 1e9;
}

const load = (side: Side): Promise<unknown> => ask(side, "Hi", { persona: null, max_tokens: 1 });

const ROWS: Record<string, (side: Side, run: number) => Promise<number>> = {
  "Tokens a second, one reply": async (side, run) => (await ask(side, essay(TOPICS[run] ?? ""))).tokensASecond,

  async "Tokens a second, four questions at once"(side, run) {
    const start = performance.now();
    const questions = TOPICS.map((topic) => `${["Why", "When", "Where"][run]} does ${topic} matter? Say it at length.`);
    const replies = await Promise.all(questions.map((question) => ask(side, question, { max_tokens: 40 })));
    return (1000 * replies.reduce((sum, { tokens }) => sum + tokens, 0)) / (performance.now() - start);
  },

  async "Seconds to the first token, persona not yet read"(side, run) {
    const source = `Edition ${run}.\n\n${ALEX}`;
    return (await ask(side, "Who are you?", { source, max_tokens: 1 })).firstTokenMs / 1000;
  },

  async "The same for a persona read before a restart, model loaded"(side) {
    await ask(side, "Hello", { max_tokens: 1 });
    await side.restart();
    await load(side);
    return (await ask(side, "Who are you?", { max_tokens: 1 })).firstTokenMs / 1000;
  },
};

async function memoryOfFourChats(side: Side): Promise<number> {
  const chats = TOPICS.map((topic) => `${`I have been reading about ${topic} all week. `.repeat(22)}${essay(topic)}`);
  const replies = await Promise.all(chats.map((text, chat) => ask(side, text, { chatId: `${chat}`, max_tokens: 40 })));
  if (replies.some(({ promptTokens, tokens }) => promptTokens + tokens < 450)) throw new Error("A chat is too short.");
  return side.memory();
}

function print(row: string, ours: number, theirs: number): void {
  console.log(`${row}: ours ${ours.toFixed(2)}, Ollama ${theirs.toFixed(2)}, ratio ${(ours / theirs).toFixed(2)}`);
}

async function besideBusyCore(ours: Side, file: string): Promise<void> {
  const question = essay("TCP");
  const oneThread = await bareLibrary(file, { system: ALEX, question, tokens: REPLY_TOKENS, threads: 1 });
  const [quiet, loaded]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    quiet.push(await oneThread());
    const busy = spawn(process.execPath, [
      "-e",
      `for (const end = Date.now() + ${BUSY_LIMIT_MS}; Date.now() < end; );`,
    ]);
    loaded.push((await ask(ours, question).finally(() => busy.kill())).tokensASecond);
  }
  const [reply, bare] = [median(loaded), median(quiet)];
  console.log(
    `With one core busy: ${reply.toFixed(1)} tokens a second, ${((100 * reply) / bare).toFixed(0)}% of the library's ${bare.toFixed(1)} on one thread of a quiet machine`,
  );
}

async function compare(ownSite: Site, ollamaSite: Site, ollama: RealOllama, file: string): Promise<void> {
  const ours: Side = {
    site: ownSite,
    restart: () => ownSite.restart(),
    memory: () => residentUnder(ownSite.pid, false),
  };
  const theirs: Side = {
    site: ollamaSite,
    restart: () => ollama.run("stop", NAME),
    memory: () => residentUnder(ollama.pid, true),
  };
  for (const side of [ours, theirs]) await ask(side, "Hello", { max_tokens: 4 });
  for (const [row, measure] of Object.entries(ROWS)) {
    // Turn about, so that a slow minute of the machine falls on both.
    const [own, other]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      own.push(await measure(ours, run));
      other.push(await measure(theirs, run));
    }
    print(row, median(own), median(other));
  }
  print("Gigabytes, four chats of 500 tokens", await memoryOfFourChats(ours), await memoryOfFourChats(theirs));
  await besideBusyCore(ours, file);
}

const file = await obtainModel(spec);
const ollama = await startOllama();
try {
  await ollama.create(NAME, `FROM ${file}`);
  console.log(`${spec.name}, beside ${(await ollama.run("--version")).trim()}`);
  await onScriptedSite({ useProvider: false, env: { SOULSCOPE_EMBEDDED_MODEL: file } }, (ownSite) =>
    onScriptedSite({ useProvider: false, env: { OPENAI_BASE_URL: ollama.baseUrl, OPENAI_MODEL: NAME } }, (ollamaSite) =>
      compare(ownSite, ollamaSite, ollama, file),
    ),
  );
} finally {
  await ollama.stop();
}
process.exit();
