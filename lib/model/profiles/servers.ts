import type { Row } from "./types";

/** They run open weights with samplers of their own, so the limits of a publisher's API do not hold there. */
const LOCAL = ["ollama", "llamacpp", "lmstudio", "vllm", "embedded"];

/** What holds on a server, for any model or for some. These rows win over the families', and later ones over earlier. */
export const SERVERS: readonly Row[] = [
  { servers: ["custom", "gemini"], signatures: true },
  { servers: ["openai", "azure"], names: { max_tokens: "max_completion_tokens" } },
  {
    servers: ["deepseek"],
    thinks: "by-default",
    dialect: "toggle-and-effort",
    levels: { medium: "high" },
    refusesWhileThinking: ["tool_choice"],
    ignoresWhileThinking: ["temperature", "presence_penalty", "frequency_penalty"],
    reasoningBack: { field: "reasoning_content", on: "all-if-tools", blank: "" },
  },
  { servers: ["qwen"], dialect: "flag", refusesWhileThinking: ["tool_choice"] },
  { servers: ["zhipu"], refusesWhileThinking: ["tool_choice"] },
  {
    servers: ["anthropic"],
    dialect: "budget",
    ignores: ["seed", "presence_penalty", "frequency_penalty", "response_format", "strict"],
  },
  { servers: ["anthropic"], model: /\bclaude-[a-z]+-(4[-.][7-9]\b|[5-9])/, dialect: "adaptive" },
  { host: /(^|\.)mistral\.ai$/, names: { seed: "random_seed" }, refuses: ["stream_options"], signatures: false },

  {
    servers: LOCAL,
    names: {},
    refuses: [],
    refusesWhileThinking: [],
    ignoresWhileThinking: [],
    responses: "never",
  },
  { servers: ["ollama", "vllm", "openrouter"], reasoningBack: { field: "reasoning", on: "tool-calls" } },
  { servers: ["openrouter"], dialect: "nested", responses: "never" },
  { servers: ["ollama"], dialect: "effort", ignores: ["tool_choice", "parallel_tool_calls", "strict"] },
  { servers: ["llamacpp", "vllm"], dialect: "template" },
  { servers: ["llamacpp"], forcesOnlyTool: true },
  { servers: ["vllm"], model: /\bgpt-oss/, dialect: "effort" },
  { servers: ["lmstudio"], model: /\bqwen-?[3-9]/, dialect: "effort" },
  { servers: ["embedded"], thinks: "never", sees: false, ignores: ["parallel_tool_calls", "strict"] },
  { servers: ["embedded"], model: /\bqwen-?3/, thinks: "when-asked", dialect: "effort", levels: {} },
];
