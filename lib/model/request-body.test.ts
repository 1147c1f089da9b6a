import { expect, test } from "vitest";
import type { ChatMessage, ToolDefinition } from "@/lib/prompt/messages";
import { createConnector } from "./connection";
import { contentsOf, plainMessage, settingsOf } from "./protocols/body";
import type { CallOptions, Sampling } from "./types";

const tools: ToolDefinition[] = [{ type: "function", function: { name: "f", description: "", parameters: {} } }];
const forced = { tools, tool_choice: { type: "function", function: { name: "f" } } } as const;
const call = { id: "1", type: "function", function: { name: "f", arguments: "{}" } } as const;
const replies: ChatMessage[] = [
  { role: "assistant", content: "a", reasoning: "r1" },
  { role: "assistant", content: "b" },
  { role: "assistant", content: "", reasoning: "r3", tool_calls: [call] },
];

/** `to` is "SERVER MODEL", and perhaps an address. */
function prepare(to: string, options: CallOptions, messages: ChatMessage[] = [], sampling: Sampling = {}) {
  const [server = "", model = "", baseUrl = null] = to.split(" ");
  const summary = { provider: "any-name", model, baseUrl, source: "request", contextTokens: null } as const;
  return createConnector({}).preview({ summary, server, sampling }).prepare(messages, options);
}

test("sends nothing that was not asked for", () => {
  const { body, adjustments } = prepare("custom m", { tools: [], tool_choice: "none", seed: undefined, quick: true });
  expect(body).toStrictEqual({ model: "m", messages: [], stream: true, stream_options: { include_usage: true } });
  expect(adjustments).toEqual([]);
});

test("every default applies where the request sets none, and a request's 0 wins", () => {
  const defaults = { top_p: 0.9, top_k: 20, presence_penalty: 1, max_tokens: 9 };
  const { body } = prepare("embedded m", { top_p: undefined, presence_penalty: 0 }, [], defaults);
  expect(body).toMatchObject({ ...defaults, presence_penalty: 0 });
});

const [none, low, medium] = (["none", "low", "medium"] as const).map((reasoning_effort) => ({ reasoning_effort }));
const [off, on] = ["disabled", "enabled"].map((type) => ({ thinking: { type } }));
const quick = { quick: true };

test.each<[string, CallOptions, object, string]>([
  ["custom m", low, low, ""],
  ["openai gpt-4.1", { ...low, max_tokens: 9 }, { max_completion_tokens: 9 }, "unsupported reasoning_effort"],
  ["azure gpt-35-turbo", { temperature: 0, ...quick }, { temperature: 0 }, ""],
  ["azure prod", { max_tokens: 9 }, { max_completion_tokens: 9 }, ""],
  ["custom openai/GPT-5.6-sol", { max_tokens: 1000 }, { max_completion_tokens: 1000 }, ""],
  ["custom gpt-6-luna", { max_tokens: 999 }, { max_completion_tokens: 999, ...none }, "thinking-off reasoning_effort"],
  ["openai gpt-6-luna", { tools, tool_choice: "auto" }, none, "thinking-off reasoning_effort"],
  ["openai gpt-6-luna", { temperature: 0 }, {}, "unsupported-while-thinking temperature"],
  ["openai gpt-6-luna", { temperature: 0, ...none }, { temperature: 0, ...none }, ""],
  ["openai gpt-5.2", { temperature: 0 }, { temperature: 0 }, ""],
  ["openai gpt-5-mini", none, { reasoning_effort: "minimal" }, "thinking-least reasoning_effort"],
  ["openai o3", { stop: "x", ...medium }, medium, "unsupported stop"],
  [
    "openai gpt-6-astra",
    { max_tokens: 30, temperature: 0, ...quick },
    { max_completion_tokens: 1030, ...low },
    "thinking-least reasoning_effort, unsupported temperature, raised max_tokens",
  ],
  ["openai gpt-6-astra", { max_tokens: 30, ceiling: 30, ...low, ...quick }, { max_completion_tokens: 30, ...low }, ""],
  ["deepseek deepseek-flash", { temperature: 0 }, { temperature: 0 }, "ignored-while-thinking temperature"],
  ["deepseek deepseek-flash", { max_tokens: 9, ...medium }, { max_tokens: 9, ...on, reasoning_effort: "high" }, ""],
  ["custom deepseek-v4-pro", forced, { tool_choice: forced.tool_choice, ...off }, "thinking-off reasoning_effort"],
  ["custom deepseek-v4-pro", { ...forced, ...low }, { ...on, ...low }, "unsupported-while-thinking tool_choice"],
  ["openrouter deepseek/deepseek-v4.1-flash", none, { reasoning: { effort: "none" } }, ""],
  ["openrouter openai/gpt-6-astra", { tools, ...low }, { reasoning: { effort: "low" } }, ""],
  ["kimi kimi-k2.6", { temperature: 0, ...none }, off, "unsupported temperature"],
  ["kimi kimi-k2.7-code", none, {}, "thinking-least reasoning_effort"],
  ["kimi kimi-k2.7-code", low, {}, "unsupported reasoning_effort"],
  ["kimi kimi-k3", medium, { reasoning_effort: "high" }, ""],
  ["qwen qwen4-max", none, { enable_thinking: false }, ""],
  ["zhipu glm-4.7", low, on, ""],
  ["zhipu glm-5.3", quick, low, "thinking-least reasoning_effort"],
  ["gemini gemini-2.5-flash", none, none, ""],
  ["gemini gemini-3.8-flash", quick, low, "thinking-least reasoning_effort"],
  ["anthropic claude-haiku-4-5", low, { thinking: { type: "enabled", budget_tokens: 1024 } }, ""],
  ["anthropic claude-opus-5-5", { seed: 1, temperature: 0 }, { seed: 1 }, "unsupported temperature, ignored seed"],
  ["ollama my-own-model", quick, none, ""],
  ["llamacpp model.gguf", quick, { chat_template_kwargs: { enable_thinking: false } }, ""],
  ["vllm moonshotai/Kimi-K2.6", { temperature: 0 }, { temperature: 0 }, ""],
  ["embedded Qwen3-1.7B", low, low, ""],
  ["embedded SmolLM2-135M", quick, {}, ""],
])("%s is asked %j", (to, options, expected, notes) => {
  const { body, adjustments } = prepare(to, options);
  const { model: _, stream: __, stream_options: ___, ...settings } = settingsOf(body);
  expect(settings).toEqual(expected);
  expect(adjustments.map(({ kind, setting }) => `${kind} ${setting}`).join(", ")).toBe(notes);
});

test("Mistral's own address gets Mistral's names", () => {
  const { body } = prepare("custom mistral-large https://api.mistral.ai/v1", { seed: 1 });
  expect(body).toEqual({ model: "mistral-large", messages: [], random_seed: 1, stream: true });
});

const content = (...texts: (string | undefined)[]) => texts.map((text) => ({ reasoning_content: text }));
test.each([
  ["deepseek deepseek-flash", tools, content("r1", "", "r3")],
  ["deepseek deepseek-flash", [], [{}, {}, {}]],
  ["openai gpt-6-luna", tools, [{}, {}, {}]],
  ["ollama qwen3", tools, [{}, {}, { reasoning: "r3" }]],
  ["kimi kimi-k2.6", tools, content(undefined, undefined, "r3")],
  ["custom kimi-k3", [], content("r1", " ", "r3")],
  ["qwen qwen3.8-flash", [], content("r1", undefined, "r3")],
])("sends reasoning back as %s needs it, case %#", (to, offered, expected) => {
  const { messages } = prepare(to, { tools: offered }, replies).body;
  expect(messages.map(({ role, content, tool_calls, ...rest }) => rest)).toEqual(expected);
});

test("Gemini's signature goes to Gemini alone, and another model's sealed reasoning nowhere", () => {
  const google = { thought_signature: "s" };
  const extra_content = { google, soulscope: { from: "elsewhere", details: [{ data: "x" }] } };
  const messages: ChatMessage[] = [{ role: "assistant", content: "", tool_calls: [{ ...call, extra_content }] }];
  const sent = (to: string) => prepare(to, { tools }, messages).body.messages[0];
  expect(sent("gemini gemini-3.8-flash")).toEqual({
    ...messages[0],
    tool_calls: [{ ...call, extra_content: { google } }],
  });
  expect(sent("openrouter google/gemini-3.8-flash")).toEqual({ ...messages[0], tool_calls: [call] });
});

test("a body for the Responses API has that API's shapes, and reads back as what it was made from", () => {
  const messages: ChatMessage[] = [
    { role: "system", content: "s" },
    { role: "user", content: "q" },
    { role: "assistant", content: "", tool_calls: [call, { ...call, id: "2" }] },
    { role: "tool", content: "r1", tool_call_id: "1" },
    { role: "tool", content: "r2", tool_call_id: "2" },
    { role: "assistant", content: "a", reasoning: "r", tool_calls: [call] },
  ];
  const response_format = { type: "json_schema", json_schema: { name: "n", schema: {} } };
  const { body, adjustments } = prepare(
    "azure gpt-6.1-sol",
    { ...forced, ...medium, response_format, max_tokens: 5, seed: 1 },
    messages,
  );
  expect(settingsOf(body)).toEqual({
    model: "gpt-6.1-sol",
    max_output_tokens: 16,
    text: { format: { type: "json_schema", name: "n", schema: {} } },
    tool_choice: { type: "function", name: "f" },
    reasoning: { effort: "medium", summary: "auto" },
    include: ["reasoning.encrypted_content"],
    store: false,
    stream: true,
  });
  expect(adjustments.map(({ setting }) => setting)).toEqual(["seed", "max_tokens"]);
  expect(contentsOf(body)).toMatchObject({ messages: messages.map(plainMessage), tools });
});

test("llama-server, which ignores a tool's name, is made to call the only tool that it gets", () => {
  const other = { type: "function", function: { name: "g", description: "", parameters: {} } };
  const { body } = prepare("llamacpp m", { ...forced, tools: [other, ...tools] });
  expect([body.tools, body.tool_choice]).toEqual([tools, "required"]);
});
