import { expect, test } from "vitest";
import type { ChatMessage, ToolDefinition } from "@/lib/prompt/messages";
import { buildBody } from "./request-body";

const tools: ToolDefinition[] = [{ type: "function", function: { name: "f", description: "", parameters: {} } }];
const call = { id: "1", type: "function", function: { name: "f", arguments: "{}" } } as const;
const replies: ChatMessage[] = [
  { role: "assistant", content: "a", reasoning: "r1" },
  { role: "assistant", content: "b" },
  { role: "assistant", content: "", reasoning: "r3", tool_calls: [call] },
];

test("sends nothing that was not asked for", () => {
  expect(
    buildBody({ provider: "custom", model: "m" }, {}, [], { tools: [], tool_choice: "none", seed: undefined }),
  ).toStrictEqual({
    model: "m",
    messages: [],
    stream: true,
    stream_options: { include_usage: true },
  });
});

test("a request's 0 wins over a default", () => {
  const body = buildBody({ provider: "vllm", model: "m" }, { temperature: 1, max_tokens: 9 }, [], { temperature: 0 });
  expect(body).toMatchObject({ temperature: 0, max_tokens: 9 });
});

test("every default applies where the request sets none", () => {
  const defaults = { top_p: 0.9, top_k: 20, presence_penalty: 1 };
  const body = buildBody({ provider: "embedded", model: "m" }, defaults, [], { top_p: undefined, presence_penalty: 0 });
  expect(body).toMatchObject({ top_p: 0.9, top_k: 20, presence_penalty: 0 });
});

test("speaks OpenAI's own dialect to OpenAI", () => {
  const body = buildBody({ provider: "openai", model: "gpt-6-luna" }, {}, [], {
    max_tokens: 9,
    tools,
    tool_choice: "auto",
  });
  expect(body).toMatchObject({ max_completion_tokens: 9, reasoning_effort: "none" });
  expect(body).not.toHaveProperty("max_tokens");
  expect(body).not.toHaveProperty("tool_choice");
});

test.each([
  [
    "deepseek",
    "deepseek-flash",
    tools,
    [{ reasoning_content: "r1" }, { reasoning_content: "" }, { reasoning_content: "r3" }],
  ],
  ["deepseek", "deepseek-flash", [], [{}, {}, {}]],
  ["openai", "gpt-6-luna", tools, [{}, {}, {}]],
  ["ollama", "qwen3", tools, [{}, {}, { reasoning: "r3" }]],
  ["custom", "kimi-k3", [], [{ reasoning_content: "r1" }, {}, { reasoning_content: "r3" }]],
])("sends reasoning back as %s (%s) needs it, case %#", (provider, model, offered, expected) => {
  const { messages } = buildBody({ provider, model }, {}, replies, { tools: offered });
  expect(messages.map(({ role, content, tool_calls, ...rest }) => rest)).toEqual(expected);
});
