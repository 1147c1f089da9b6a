import { expect, onTestFinished, test, vi } from "vitest";
import { conversation, readEvents } from "../../events";
import { startTestApp } from "../../test-app";
import { getTinyModel, skipLoudly } from "../../tiny-model";
import { obtainProgram, ProgramMissing, type ProgramName } from "../programs";

export const CONTEXT = 512;

/** The tiny model's file, or undefined where it or the program cannot be had. */
export async function modelFor(program: ProgramName): Promise<string | undefined> {
  const tests = `the tests through a real ${program}`;
  try {
    obtainProgram(program);
  } catch (error) {
    if (!(error instanceof ProgramMissing)) throw error;
    return void skipLoudly(tests, error.message);
  }
  return (await getTinyModel(tests)).file;
}

const FILES = {
  "SOUL.md": "You are Bo, a friendly guide. Answer briefly.",
  "personas/clock.md": "---\ntools: {get_current_time: allow}\n---\nYou are a clock.",
  "config.yaml": "history:\n  max_rounds: 100\n",
};

export const question = (content: string) => [{ role: "user", content }];

/** Soulscope, told no more of the server than its address, as with OPENAI_BASE_URL. */
export async function startSite(baseUrl: string, model?: string) {
  const site = await startTestApp({
    useProvider: false,
    env: { OPENAI_BASE_URL: baseUrl, OPENAI_MODEL: model },
    files: FILES,
  });
  return {
    ...site,
    turn: async (body: object) => turnOf(await eventsOf(site.fetch("/api/chat", { json: { ...STEADY, ...body } }))),
  };
}

const STEADY = { temperature: 0, max_tokens: 40 };

/** A refusal before the stream begins is an HTTP error, and after it an event. */
async function eventsOf(sent: Promise<Response>) {
  const response = await sent;
  return response.ok ? readEvents(response) : [{ type: "error", ...(await response.json()).error }];
}

function turnOf(events: Awaited<ReturnType<typeof readEvents>>) {
  const all = (type: string) => events.filter((event) => event.type === type);
  const text = all("text")
    .map((event) => event.text)
    .join("");
  return { all, text, request: all("request")[0], usage: all("usage")[0], end: events.at(-1) };
}

interface Server {
  baseUrl(): string;
  /** Undefined leaves it to the server's list. */
  model?: string;
  toolModel?: string;
}

/** What every real server has to do. */
export function journeys({ baseUrl, model, toolModel }: Server): void {
  test("chats, with the server's own count of tokens and its context size", async () => {
    const { turn } = await startSite(baseUrl(), model);
    const { text, request, usage, end } = await turn({ messages: question("What is the capital of France?") });
    expect(end).toMatchObject({ type: "done" });
    expect(text).toContain("Paris");
    expect(usage).toMatchObject({ estimated: false });
    expect(request.model.contextTokens).toBe(CONTEXT);
  });

  test("stops at the reply limit, and says so", async () => {
    const { turn } = await startSite(baseUrl(), model);
    const { usage, end } = await turn({ messages: question("Tell me a long story."), max_tokens: 5 });
    expect([usage.completion, end.reason]).toEqual([5, "length"]);
  });

  test("passes the test in Settings", async () => {
    const { fetch } = await startSite(baseUrl(), model);
    const response = await fetch("/api/model/test", { json: { server: "custom", baseUrl: baseUrl(), model } });
    expect(await response.json()).toEqual({ model: expect.any(String), milliseconds: expect.any(Number) });
  });

  test("is known not to see, and an old picture does not block it", async () => {
    const { turn } = await startSite(baseUrl(), model);
    const pictured = { role: "user", content: "What is this?", images: [{ url: "data:image/png;base64,AAAA" }] };
    expect((await turn({ messages: [pictured] })).end).toMatchObject({
      message: expect.stringContaining("cannot see"),
    });
    const { request, end } = await turn({
      messages: [pictured, { role: "assistant", content: "A cat." }, ...question("Hi")],
    });
    expect([request.isBlind, end.type]).toEqual([true, "done"]);
  });

  test("compares a persona with none", async () => {
    const { fetch } = await startSite(baseUrl(), model);
    const columns = ["soul", null].map((persona) => ({ ...STEADY, persona, messages: question("Who are you?") }));
    const events = await readEvents(fetch("/api/compare", { json: { columns } }));
    const [bo, none] = columns.map((_, index) => turnOf(events.filter(({ column }) => column === index)));
    expect([bo?.end.type, none?.end.type]).toEqual(["done", "done"]);
    expect(bo?.usage.prompt).toBeGreaterThan(none?.usage.prompt);
    expect(none?.text).not.toBe("");
    expect(bo?.text).not.toBe(none?.text);
  });

  test("calls a tool, and answers from its result", async () => {
    // What so small a model says depends on every token of the result.
    vi.setSystemTime("2031-04-05T10:00:00Z");
    onTestFinished(() => void vi.useRealTimers());
    const { turn } = await startSite(baseUrl(), toolModel);
    const { all, text, end } = await turn({
      persona: "clock",
      timeZone: "UTC",
      messages: question("What time is it?"),
    });
    expect(all("tool_result")).toMatchObject([{ name: "get_current_time", status: "ok" }]);
    expect(end).toMatchObject({ type: "done" });
    expect(text).toContain("2031");
  });

  test("leaves out old rounds itself, so that the server reads all that was sent", async () => {
    const { turn } = await startSite(baseUrl(), model);
    const messages = conversation(30, " The quick brown fox jumps over the lazy dog, and runs home.");
    const { request, usage, end } = await turn({ messages });
    expect(end).toMatchObject({ type: "done" });
    expect(request.dropped).toBeGreaterThan(10);
    expect(usage.prompt).toBeLessThan(CONTEXT);
    // Had the server dropped anything, one round fewer would not count one round fewer.
    const [system, , , ...rest] = request.body.messages;
    const shorter = await turn({ exact: true, messages: [system, ...rest], max_tokens: 1 });
    expect(usage.prompt - shorter.usage.prompt).toBeGreaterThan(30);
  });

  test("refuses a question that cannot fit", async () => {
    const { turn } = await startSite(baseUrl(), model);
    const { end } = await turn({ messages: question("word ".repeat(2 * CONTEXT)) });
    expect(end).toMatchObject({ code: "context_overflow", details: { context: CONTEXT } });
  });
}
