import { OWNER } from "@/lib/actor";
import { collect } from "@/lib/agent/collect";
import { runTurn } from "@/lib/agent/turn";
import type { ChatBody } from "@/lib/model/protocols/body";
import type { ChatMessage } from "@/lib/prompt/messages";
import { estimateTokens } from "@/lib/prompt/tokens";
import { createApp } from "@/lib/server/app";
import { createSandbox, PACKAGE_ROOT } from "@/lib/testing/sandbox";
import { startScriptedProvider } from "@/lib/testing/scripted-provider";

// How much of each request repeats the start of the one before, which is the most that a provider can cache.

const TURNS = 30;
const PIPELINE_TOKENS = 1500;
const QUESTION_TOKENS = 30;
const REPLY_TOKENS = 150;
const SECTIONS = "identity, personality, principles, safety, tone, project, channel, environment, time";

function filler(label: string, tokens: number): string {
  let text = label;
  while (estimateTokens(text) < tokens) text += " and some more plain words";
  return text;
}

const serialise = ({ messages }: ChatBody): string =>
  messages.map(({ role, content }) => `<${role}>${content}\n`).join("");

function sharedPrefix(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}

async function play(dropRounds: number, clockAtTop: boolean): Promise<{ share: number; system: number }> {
  const provider = await startScriptedProvider();
  provider.script((_body, index) => filler(`Reply ${index}`, REPLY_TOKENS));
  const sandbox = createSandbox(provider);
  sandbox.writeFiles({ "config.yaml": `history: {max_rounds: 10, drop_rounds: ${dropRounds}}` });
  const { workspace, data } = sandbox;
  const app = await createApp({
    packageRoot: PACKAGE_ROOT,
    workspaceDir: workspace,
    shippedDir: workspace,
    dataDir: data,
    env: sandbox.env({}),
  });
  const turn = (body: string, messages: ChatMessage[], now: Date) => {
    const source = `---\nsections: [${SECTIONS}]\n---\n${body}`;
    return collect(
      runTurn(
        app,
        { source, messages, now, chatId: "bench", actor: OWNER, locale: "en" },
        new AbortController().signal,
      ),
    );
  };
  const systemTokens = (): number => estimateTokens(provider.requests.at(-1)?.body.messages[0]?.content ?? "");

  await turn("Role", [{ role: "user", content: "Hello" }], new Date());
  const body = filler("Role", PIPELINE_TOKENS - systemTokens());
  provider.requests.length = 0;
  const messages: ChatMessage[] = [];
  for (let minute = 0; minute < TURNS; minute++) {
    const now = new Date(2026, 0, 5, 9, minute);
    messages.push({ role: "user", content: filler(`Question ${minute}`, QUESTION_TOKENS) });
    const { text } = await turn(clockAtTop ? `It is ${now.toISOString()}.\n${body}` : body, messages, now);
    messages.push({ role: "assistant", content: text });
  }

  const prompts = provider.requests.map(({ body }) => serialise(body));
  const total = prompts.reduce((sum, prompt) => sum + estimateTokens(prompt), 0);
  const repeated = prompts.reduce(
    (sum, prompt, at) => sum + estimateTokens(sharedPrefix(prompt, prompts[at - 1] ?? "")),
    0,
  );
  const result = { share: repeated / total, system: systemTokens() };
  await app.close();
  await provider.close();
  await sandbox.remove();
  return result;
}

console.log(`Prompt tokens that repeat the previous request's prefix, over ${TURNS} turns a minute apart`);
for (const [name, dropRounds, clockAtTop] of [
  ["Stepped trimming (drop_rounds: 5)", 5, false],
  ["Sliding trimming (drop_rounds: 1)", 1, false],
  ["Stepped, with a clock at the top", 5, true],
] as const) {
  const { share, system } = await play(dropRounds, clockAtTop);
  console.log(`  ${name.padEnd(36)}${(share * 100).toFixed(1).padStart(5)}%   (system message: ${system} tokens)`);
}
