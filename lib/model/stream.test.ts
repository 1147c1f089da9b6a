import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { AppError } from "@/lib/errors";
import {
  deltaEvent,
  type Reply,
  type Script,
  type ScriptedProvider,
  sseEvent,
  startScriptedProvider,
} from "@/lib/testing/scripted-provider";
import { PATIENCE, streamReply } from "./stream";
import type { ModelEvent } from "./types";

const KEY = "sk-0123456789abcdef";
const BODY = { model: "m", messages: [{ role: "user" as const, content: "hi" }], stream: true };
const STOP = deltaEvent({}, "stop");
let server: ScriptedProvider;

beforeEach(async () => {
  server = await startScriptedProvider();
});
afterEach(() => server.close());

function start({ provider = "custom", signal = new AbortController().signal, patience = {} } = {}) {
  return streamReply({ provider, server: provider, baseUrl: server.baseUrl, apiKey: KEY }, BODY, signal, {
    ...PATIENCE,
    backoffMs: 1,
    ...patience,
  });
}

async function collect(stream: AsyncIterable<ModelEvent>) {
  const events: ModelEvent[] = [];
  let error: AppError | undefined;
  try {
    for await (const event of stream) events.push(event);
  } catch (thrown) {
    error = thrown as AppError;
  }
  const joined = (type: string) =>
    events.map((event) => (event.type === type && "text" in event ? event.text : "")).join("");
  return {
    events,
    error,
    text: joined("text"),
    reasoning: joined("reasoning"),
    finish: events.find((event) => event.type === "finish"),
  };
}

function run(...replies: [Script, ...Script[]]) {
  server.script(...replies);
  return collect(start());
}

describe("a good stream", () => {
  test("Stream shape: usage in a last chunk with no choices is recorded", async () => {
    const { events } = await run({ text: ["a", "b"], usage: { prompt: 9, completion: 2 } });
    expect(events).toEqual([
      { type: "text", text: "a" },
      { type: "text", text: "b" },
      { type: "finish", reason: "stop", usage: { prompt: 9, completion: 2, cached: null }, toolCalls: [] },
    ]);
    expect(server.requests[0]?.body).toEqual(BODY);
  });

  test("Split characters: 好 arrives as E5, then A5 BD", async () => {
    const bytes = Buffer.from(deltaEvent({ content: "好" }) + STOP);
    const at = bytes.indexOf(0xe5) + 1;
    expect((await run({ raw: [bytes.subarray(0, at), bytes.subarray(at)], delayMs: 20 })).text).toBe("好");
  });

  test.each([
    ["<think>hmm</think>42", ["reasoning", "text", "finish"], "hmm42"],
    ["hmm</think>42", ["text", "reclassify", "text", "finish"], "hmm42"],
    ["<think>你好", ["reasoning", "text", "finish"], "你好你好"],
  ])("Think tags: %s", async (text, types, all) => {
    const result = await run(text);
    expect(result.events.map(({ type }) => type)).toEqual(types);
    expect(result.reasoning + result.text).toBe(all);
  });

  const counts = { prompt_tokens: 9, completion_tokens: 2 };
  const last = { delta: {}, finish_reason: "stop" };
  test.each([
    ["OpenAI", { choices: [last], usage: { ...counts, prompt_tokens_details: { cached_tokens: 0 } } }, 0],
    ["DeepSeek", { choices: [last], usage: { ...counts, prompt_cache_hit_tokens: 4 } }, 4],
    ["Moonshot", { choices: [{ ...last, usage: { ...counts, cached_tokens: 5 } }] }, 5],
    ["llama.cpp", { choices: [last], usage: counts, timings: { cache_n: 6 } }, 6],
  ])("reads %s's usage, and a later null does not erase it", async (_name, chunk, cached) => {
    const { finish } = await run({ raw: [sseEvent(chunk), sseEvent({ choices: [], usage: null })] });
    expect(finish?.usage).toEqual({ prompt: 9, completion: 2, cached });
  });

  test("reads either reasoning field, once", async () => {
    const deltas = [
      { reasoning_content: "a" },
      { reasoning: "b" },
      { reasoning: "c", reasoning_content: "c" },
      { content: "</think>" },
    ];
    expect(await run({ deltas, usage: null })).toMatchObject({
      reasoning: "abc",
      text: "</think>",
      finish: { usage: null },
    });
  });

  test("tells how much of the prompt is read, and stays as patient as before the first token", async () => {
    const deltas = [{ queue_position: 0 }, { prompt_progress: { read: 0, total: 900 } }, { content: "a" }];
    server.script({ deltas, delayMs: 30, holdAfter: 3 });
    const { events, text } = await collect(start({ patience: { idleMs: 5 } }));
    expect(events[1]).toEqual({ type: "status", phase: "reading", read: 0, total: 900 });
    expect(text).toBe("a");
  });

  test("accepts comments, CRLF, and a last line with no line break", async () => {
    const raw = [": keep-alive\r\n\r\n", deltaEvent({ content: "a" }).replaceAll("\n", "\r\n"), STOP.trim()];
    expect(await run({ raw })).toMatchObject({ text: "a", finish: { reason: "stop" } });
  });

  test("accepts events with no blank line between them", async () => {
    const raw = [deltaEvent({ content: "a" }), deltaEvent({ content: "b" }), STOP].map((event) => `${event.trim()}\n`);
    expect(await run({ raw })).toMatchObject({ text: "ab", finish: { reason: "stop" } });
  });

  test("accepts a server that ignores `stream`", async () => {
    const body = { choices: [{ message: { content: "whole" }, finish_reason: "length" }] };
    expect(await run({ status: 200, body })).toMatchObject({ text: "whole", finish: { reason: "length" } });
  });

  test("keeps a finished reply whose socket then breaks, or stays open", async () => {
    expect((await run({ raw: [STOP], cut: true })).finish?.reason).toBe("stop");
    expect((await run({ raw: [STOP, "data: [DONE]\n\n"], holdAfter: 2 })).finish?.reason).toBe("stop");
  });

  test.each([
    ...["eos", "eos_token", "end_turn", "stop_sequence", "STOP", "tool_use", "complete"].map((word) => [word, "stop"]),
    ...["max_tokens", "model_length", "MAX_TOKENS"].map((word) => [word, "length"]),
    ...["sensitive", "SAFETY", "refusal"].map((word) => [word, "content_filter"]),
    ...["error", "aborted", "network_error", "MALFORMED_FUNCTION_CALL", "timeout"].map((word) => [word, undefined]),
  ])("finish_reason %s is %s", async (finish, reason) => {
    const result = await run({ text: "42.", finish });
    expect([result.text, result.finish?.reason, result.error?.code]).toEqual([
      "42.",
      reason,
      reason ? undefined : "provider_error",
    ]);
  });

  test("[DONE] with no reason ends an answer, and is a failure without one", async () => {
    const text = deltaEvent({ content: "42." }, "null");
    const call = deltaEvent({ tool_calls: [{ id: "1", function: { name: "f" } }] });
    expect((await run({ raw: [text, "data: [DONE]\n\n"] })).finish?.reason).toBe("stop");
    expect((await run({ raw: [call, "data: [DONE]"] })).finish?.reason).toBe("tool_calls");
    expect((await run({ status: 200, body: { choices: [{ message: { content: "42." } }] } })).finish?.reason).toBe(
      "stop",
    );
    expect((await run({ raw: ["data: [DONE]\n\n"] })).error?.code).toBe("stream_cut");
  });

  test("reads content that comes in parts, among plain pieces", async () => {
    const contents = [
      [
        { type: "thinking", thinking: [{ type: "text", text: "Six " }] },
        { type: "thinking", thinking: "sevens." },
      ],
      [{ type: "text", text: "It " }, null, { type: "reference", reference_ids: [1] }],
      { type: "output_text", text: "is " },
      "42.",
    ];
    const deltas = contents.map((content) => ({ content }));
    expect(await run({ deltas })).toMatchObject({ reasoning: "Six sevens.", text: "It is 42." });
  });

  test("runs tool calls that end with stop, but not those cut by the limit", async () => {
    const toolCalls = [{ name: "add", arguments: { a: 1 } }];
    expect((await run({ toolCalls, finish: "stop" })).finish).toMatchObject({
      reason: "tool_calls",
      toolCalls: [{ id: "call_0", function: { name: "add", arguments: '{"a":1}' } }],
    });
    expect((await run({ toolCalls, finish: "length" })).finish).toMatchObject({ reason: "length", toolCalls: [] });
  });
});

describe("a stream that fails", () => {
  const partial = deltaEvent({ content: "so far" });
  test.each<[string, Reply, string]>([
    ["Cut stream", { text: "so far", cut: true }, "stream_cut"],
    ["a clean close with no finish reason", { raw: [partial] }, "stream_cut"],
    ["a cut inside an event", { raw: [partial, 'data: {"cho'], cut: true }, "stream_cut"],
    ["broken JSON", { raw: [`${partial}data: {oops\n\n`] }, "provider_bad_stream"],
    ["an endless line", { raw: [partial, "x".repeat(5 * 1024 * 1024)] }, "provider_bad_stream"],
    ["an error event", { raw: [partial + sseEvent({ error: { message: "boom" } })] }, "provider_error"],
    [
      "a finish reason that means failure",
      { text: "so far", finish: "insufficient_system_resource" },
      "provider_error",
    ],
    ["overflow as a finish reason", { text: "so far", finish: "model_context_window_exceeded" }, "context_overflow"],
  ])("%s keeps the text and is not retried", async (_name, reply, code) => {
    expect(await run(reply)).toMatchObject({ text: "so far", error: { code }, finish: undefined });
    expect(server.requests).toHaveLength(1);
  });

  test("gives up on silence, and disconnects", async () => {
    server.script({ text: ["a", "b"], holdAfter: 1 });
    expect(await collect(start({ patience: { idleMs: 20 } }))).toMatchObject({
      text: "a",
      error: { code: "provider_timeout" },
    });
    await vi.waitFor(() => expect(server.requests[0]?.disconnected).toBe(true));
    server.script(() => new Promise(() => undefined));
    expect((await collect(start({ patience: { firstTokenMs: 20 } }))).error?.code).toBe("provider_timeout");
  });

  test("Stop reaches the provider, and throws the signal's reason", async () => {
    server.script({ text: ["a", "b"], holdAfter: 1 });
    const stop = new AbortController();
    const stream = start({ signal: stop.signal });
    await stream.next();
    const next = stream.next();
    stop.abort("stopped");
    await expect(next).rejects.toBe("stopped");
    await vi.waitFor(() => expect(server.requests[0]?.disconnected).toBe(true));
  });

  test("the embedded model reports reading first, and its death as such", async () => {
    server.script({ text: "a", cut: true });
    const { events, error } = await collect(start({ provider: "embedded" }));
    expect(events[0]).toEqual({ type: "status", phase: "reading" });
    expect(error?.code).toBe("embedded_crashed");
    expect(error?.message).not.toContain("127.0.0.1");
  });
});

describe("a refusal", () => {
  const saying = (message: string, code?: string) => ({ error: { message, code } });
  test.each<[number, string | object, string, number]>([
    [401, saying("Incorrect API key"), "provider_auth", 1],
    [400, [saying("API key not valid. Please pass a valid API key.")], "provider_auth", 1],
    [400, { code: "Client specified an invalid argument", error: "Incorrect API key provided" }, "provider_auth", 1],
    [200, saying("Your API key has expired"), "provider_auth", 1],
    [400, saying("Invalid token id in logit_bias"), "provider_refused", 1],
    [422, { detail: [{ msg: "Bad role", input: "My API key is invalid, context window" }] }, "provider_refused", 1],
    [402, saying("Pay"), "provider_credit", 1],
    [429, saying("Quota", "insufficient_quota"), "provider_credit", 1],
    [429, saying("Slow down"), "rate_limited", 3],
    [500, "", "provider_error", 3],
    [400, { object: "error", message: "This model's maximum context length is 8" }, "context_overflow", 1],
    [500, { error: { type: "exceed_context_size_error" } }, "context_overflow", 1],
    [400, [saying("The input token count exceeds the maximum")], "context_overflow", 1],
    [400, saying("gemma:2b does not support tools"), "tools_unsupported", 1],
    [400, saying('"auto" tool choice requires --enable-auto-tool-choice'), "tools_unsupported", 1],
    [500, saying("tools param requires --jinja flag"), "tools_unsupported", 1],
    [400, saying("Unsupported value: 'temperature' does not support 0 with this model"), "provider_refused", 1],
    [404, "404 page not found", "provider_not_api", 1],
    [200, "<!doctype html>\n<title>Home</title>", "provider_not_api", 1],
    [200, { error: "Unexpected endpoint" }, "provider_error", 1],
  ])("%i %j is %s", async (status, body, code, attempts) => {
    const { error } = await run({ status, body });
    expect(error?.code).toBe(code);
    expect(error?.toWire("zh").message).toMatch(/请/);
    expect(server.requests).toHaveLength(attempts);
  });

  const relayed = (raw: unknown) => ({ error: { message: "Provider returned error", metadata: { raw } } });
  const detail = [{ loc: ["body", "messages", 0], msg: "No such role" }];
  test.each<[number, object, string]>([
    [400, relayed("No such role"), "No such role"],
    [400, relayed(JSON.stringify([saying("No such role")])), "No such role"],
    [400, relayed(saying(`No such role for ${KEY}`)), "No such role for ***"],
    [422, { detail }, "messages.0: No such role"],
    [422, { object: "error", message: { detail } }, "messages.0: No such role"],
    [400, { error: "Bad Request", message: ["No such role", "No text"] }, "No such role; No text"],
  ])("%i %j gives the provider's reason, and no advice about temperature", async (status, body, reason) => {
    const { error } = await run({ status, body });
    expect(error?.message).toContain(`(HTTP ${status}: ${reason})`);
    expect(error?.message).not.toContain("temperature");
  });

  test("quotes an HTML page by its title alone", async () => {
    const { error } = await run({ status: 502, body: "<html><title>Bad Gateway</title><script>x</script>" });
    expect(error?.message).toContain("(HTTP 502: Bad Gateway)");
  });

  test("never repeats the key, whole or masked", async () => {
    const { error } = await run({ status: 401, body: saying(`Wrong: ${KEY}, or sk-012****cdef`) });
    expect(error?.text.join()).not.toMatch(/sk-0|cdef/);
    expect(error?.cause).toBeUndefined();
  });

  test("lists the current models in place of a retired one", async () => {
    server.serve("/models", { data: [{ id: "new-flash" }, { id: "new-pro" }] });
    const { error } = await run({ status: 400, body: saying("Model Not Exist") });
    expect(error).toMatchObject({ code: "model_not_found", message: expect.stringContaining("new-flash, new-pro") });
  });

  test("is retried with a status event, after the pause that was asked for", async () => {
    const { events, text } = await run({ status: 503 }, { status: 429, headers: { "retry-after": "0" } }, "done");
    expect(events.slice(0, 2)).toEqual([
      { type: "status", phase: "retry", attempt: 1, seconds: 1 },
      { type: "status", phase: "retry", attempt: 2, seconds: 0 },
    ]);
    expect(text).toBe("done");
  });

  test("can be stopped during that pause, and a long one is not waited for", async () => {
    const stop = new AbortController();
    server.script({ status: 429, headers: { "retry-after": "50" } });
    const stream = start({ signal: stop.signal });
    expect((await stream.next()).value).toMatchObject({ seconds: 50 });
    stop.abort("stopped");
    await expect(stream.next()).rejects.toBe("stopped");
    expect((await run({ status: 429, headers: { "retry-after": "3600" } })).error?.message).toContain("3600 seconds");
  });

  test("does not follow a redirect", async () => {
    const { error } = await run({ status: 307, headers: { location: `${server.baseUrl}/moved/chat/completions` } });
    expect(error?.code).toBe("provider_not_api");
    expect(server.requests).toHaveLength(1);
  });

  test("names a server that is down", async () => {
    await server.close();
    expect((await collect(start())).error).toMatchObject({
      code: "provider_unreachable",
      message: expect.stringContaining(server.baseUrl),
    });
  });
});
