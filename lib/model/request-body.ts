import type { ChatMessage, RequestBody } from "@/lib/prompt/messages";
import type { CallOptions, Sampling } from "./types";

/** Models that want all their earlier reasoning back, whoever serves them. */
const KEEPS_REASONING = /kimi-k[3-9]|qwen-?(3\.[89]|[4-9])/i;
const REASONS_UNLESS_TOLD = /^gpt-(5\.[6-9]|[6-9])/;
const NAMES_IT_REASONING = new Set(["ollama", "vllm", "openrouter"]);

function wireMessage(message: ChatMessage, provider: string, model: string, hasTools: boolean): ChatMessage {
  const { role, content, reasoning, tool_calls, tool_call_id } = message;
  const wire: ChatMessage & { reasoning_content?: string } = { role, content };
  if (tool_call_id) wire.tool_call_id = tool_call_id;
  if (tool_calls?.length) {
    wire.tool_calls = provider === "custom" ? tool_calls : tool_calls.map(({ extra_content, ...call }) => call);
  }
  if (role !== "assistant") return wire;
  if (NAMES_IT_REASONING.has(provider)) {
    if (reasoning && wire.tool_calls) wire.reasoning = reasoning;
  } else if (hasTools && (provider === "deepseek" || model.startsWith("deepseek-"))) {
    // DeepSeek refuses a request with tools in which any earlier reply lacks the field.
    wire.reasoning_content = reasoning ?? "";
  } else if (reasoning && provider === "custom" && KEEPS_REASONING.test(model)) {
    wire.reasoning_content = reasoning;
  }
  return wire;
}

/** Sends only what was asked for: every optional field is refused by some provider. */
export function buildBody(
  { provider, model }: { provider: string; model: string },
  defaults: Sampling,
  messages: ChatMessage[],
  { tools, tool_choice, max_tokens, ...rest }: CallOptions,
): RequestBody {
  const hasTools = Boolean(tools?.length);
  const { max_tokens: usualLimit, ...usual } = defaults;
  const optional = {
    ...usual,
    [provider === "openai" ? "max_completion_tokens" : "max_tokens"]: max_tokens ?? usualLimit,
    ...Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined)),
    ...(hasTools && {
      tools,
      tool_choice: tool_choice === "auto" ? undefined : tool_choice,
      reasoning_effort: provider === "openai" && REASONS_UNLESS_TOLD.test(model) ? "none" : undefined,
    }),
  };
  return {
    model,
    messages: messages.map((message) => wireMessage(message, provider, model, hasTools)),
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value !== undefined)),
    stream: true,
    stream_options: { include_usage: true },
  };
}
