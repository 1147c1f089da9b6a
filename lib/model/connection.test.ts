import { afterEach, beforeEach, describe, expect, test } from "vitest";
import type { AppError } from "@/lib/errors";
import type { ChatMessage } from "@/lib/prompt/messages";
import { type Reply, type ScriptedProvider, sseEvent, startScriptedProvider } from "@/lib/testing/scripted-provider";
import { strictMistral, strictOpenAi } from "@/lib/testing/strict-providers";
import { type Connector, createConnector } from "./connection";
import { probe } from "./probe";
import type { CallOptions, ModelEvent } from "./types";

const tools = [{ type: "function" as const, function: { name: "f", description: "", parameters: {} } }];
const signal = new AbortController().signal;
let server: ScriptedProvider;
let connector: Connector;

beforeEach(async () => {
  server = await startScriptedProvider();
  connector = createConnector({ patience: { backoffMs: 1 } });
});
afterEach(() => server.close());

const endpoint = () => ({ provider: "mine", server: "custom", baseUrl: server.baseUrl, apiKey: "sk-0123456789" });

async function call(model: string, options: CallOptions, messages: ChatMessage[] = [{ role: "user", content: "hi" }]) {
  const summary = { provider: "mine", model, baseUrl: server.baseUrl, source: "request", contextTokens: null } as const;
  const connection = connector.open({ summary, server: "custom", sampling: {} }, endpoint());
  const prepared = connection.prepare(messages, options);
  const before = server.requests.length;
  const events: ModelEvent[] = [];
  let error: AppError | undefined;
  try {
    for await (const event of connection.stream(prepared, signal)) events.push(event);
  } catch (thrown) {
    error = thrown as AppError;
  }
  const { adjustments } = events.findLast((event) => event.type === "reworded") ?? prepared;
  const notes = adjustments.map(({ kind, setting }) => `${kind} ${setting}`);
  return { events, error, adjustments, notes, sent: server.requests.slice(before).map(({ body }) => body) };
}

const saying = (message: string, param?: string): Reply => ({ status: 400, body: { error: { message, param } } });

describe("a refusal that names a field", () => {
  test("is tried again without it or under its other name, which is remembered for that model alone", async () => {
    server.script(strictOpenAi);
    const options = { max_tokens: 2000, temperature: 0.2 };
    const first = await call("deployment", options);
    expect(first.sent).toHaveLength(3);
    expect(first.adjustments).toEqual([
      { kind: "refused", setting: "temperature", said: expect.stringContaining("'temperature' is not supported") },
      { kind: "renamed", setting: "max_tokens", to: "max_completion_tokens", said: expect.any(String) },
    ]);
    expect(await call("deployment", options)).toMatchObject({ sent: [first.sent[2]], adjustments: first.adjustments });
    expect((await call("deployment", { ...options, reasoning_effort: "none" })).sent).toMatchObject([
      { temperature: 0.2 },
    ]);
    expect((await call("other", options)).sent[0]).toMatchObject(options);
  });

  test("Mistral's 422 names it by its place", async () => {
    server.script(strictMistral);
    const { sent, notes } = await call("mistral-large", { seed: 7 });
    expect(notes).toEqual(["renamed seed", "refused stream_options"]);
    expect(sent.at(-1)).toEqual({ model: "mistral-large", messages: sent[0]?.messages, random_seed: 7, stream: true });
  });

  test.each<[string, CallOptions, string]>([
    ["Temperature is fixed for this model", { temperature: 0, top_p: 1 }, "refused temperature"],
    ["This model no longer takes top_p", { temperature: 0, top_p: 1 }, "refused top_p"],
    ["Unrecognized request argument supplied: stop", { stop: "x" }, "refused stop"],
    ['"m" does not support thinking', { reasoning_effort: "low" }, "refused reasoning_effort"],
    ["tool_choice is not supported", { tools, tool_choice: "required" }, "refused tool_choice"],
    ["max_tokens is too large: at most 8192", { max_tokens: 9000 }, "refused max_tokens"],
  ])("%s", async (message, options, note) => {
    server.script(saying(message), "OK");
    expect(await call("m", options)).toMatchObject({ error: undefined, notes: [note] });
  });

  test.each<[string, CallOptions]>([
    ["max_tokens must be at least 16", { max_tokens: 5 }],
    ["The maximum context length is 4096, and max_tokens is too large", { max_tokens: 9000 }],
    ["Messages must contain the word json to use response_format", { response_format: { type: "json_object" } }],
    ["Please stop sending empty messages", { stop: "x" }],
    ["temperature is not supported", {}],
    ["m does not support tools", { tools }],
  ])("is not tried again for: %s", async (message, options) => {
    server.script(saying(message), "OK");
    const { sent, error } = await call("m", options);
    expect(sent).toHaveLength(1);
    expect(error?.message).toContain(message);
  });

  test("is tried once, and a change that did not help is not remembered", async () => {
    server.script(saying("Use max_completion_tokens, not max_tokens"));
    for (const _ of [1, 2]) {
      const { sent, error } = await call("m", { max_tokens: 50 });
      expect(sent).toMatchObject([{ max_tokens: 50 }, { max_completion_tokens: 50 }]);
      expect(error?.code).toBe("provider_refused");
    }
  });

  test("costs other values nothing when one was out of range", async () => {
    server.script((body) => (Number(body.temperature) > 1 ? saying("temperature must be at most 1") : "OK"));
    expect((await call("m", { temperature: 2 })).notes).toEqual(["refused temperature"]);
    expect((await call("m", { temperature: 0.5 })).sent).toMatchObject([{ temperature: 0.5 }]);
  });

  test("leaves out earlier reasoning where a relay does not know the field", async () => {
    server.script(saying("messages.0: property 'reasoning_content' is unsupported"), "OK");
    const { sent } = await call("deepseek-r1", { tools }, [{ role: "assistant", content: "a", reasoning: "r" }]);
    expect(sent[1]?.messages).toEqual([{ role: "assistant", content: "a" }]);
  });

  test("does not pass a connection test by itself", async () => {
    server.script(saying("Unknown parameter", "temperature"), { status: 402 });
    await expect(probe(endpoint(), "m", 0.5, signal)).rejects.toMatchObject({ code: "provider_credit" });
  });
});

describe("the Responses API", () => {
  test("is used for tools once a server has asked for it", async () => {
    server.script(strictOpenAi);
    expect((await call("deployment", { tools })).notes).toEqual(["rerouted api"]);
    await call("deployment", { tools });
    await call("deployment", {});
    const paths = server.requests.map(({ path }) => path.split("/").at(-1));
    expect(paths).toEqual(["completions", "responses", "responses", "completions"]);
  });

  test("streams reasoning and text, and gives calls and usage", async () => {
    const usage = { prompt: 9, completion: 4, cached: 3 };
    server.script({ reasoning: ["a", "b"], text: ["c", "d"], toolCalls: [{ name: "f", arguments: { x: 1 } }], usage });
    expect((await call("gpt-6-astra", { tools })).events).toMatchObject([
      ...["a", "b"].map((text) => ({ type: "reasoning", text })),
      ...["c", "d"].map((text) => ({ type: "text", text })),
      { reason: "tool_calls", usage, toolCalls: [{ id: "call_0", function: { name: "f", arguments: '{"x":1}' } }] },
    ]);
  });

  const failed = { error: { code: "server_error", message: "It broke" }, instructions: "context window" };
  const output = [{ type: "message", content: [{ type: "output_text", text: "a" }] }];
  test.each<[string, Reply, string]>([
    ["its limit", { text: "a", toolCalls: [{ name: "f", arguments: "{" }], finish: "length" }, "length"],
    ["a filter", { text: "a", finish: "content_filter" }, "content_filter"],
    [
      "one whole answer",
      { status: 200, body: { object: "response", status: "completed", error: null, output } },
      "stop",
    ],
    ["a cut", { text: "a", cut: true }, "stream_cut"],
    ["a failure", { raw: [sseEvent({ type: "response.failed", response: failed })] }, "provider_error"],
    [
      "an error",
      { raw: [sseEvent({ type: "error", code: "context_length_exceeded", message: "" })] },
      "context_overflow",
    ],
  ])("can end with %s", async (_name, reply, ending) => {
    server.script(reply);
    const { events, error } = await call("gpt-5.5-pro", {});
    expect(error ?? events.at(-1)).toMatchObject(error ? { code: ending } : { reason: ending, toolCalls: [] });
  });

  test("goes on without a summary that the account may not have, and is named where a relay lacks it", async () => {
    server.script(
      saying("Your organization must be verified to generate reasoning summaries.", "reasoning.summary"),
      "OK",
    );
    expect((await call("gpt-5.5-pro", { reasoning_effort: "high" })).sent[1]?.reasoning).toEqual({ effort: "high" });
    server.script({ status: 404 });
    expect((await call("gpt-5.5-pro", {})).error?.message).toContain("has no Responses API");
  });
});
