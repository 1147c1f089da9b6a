import type { ChatHistoryItem, ChatModelFunctionCall } from "node-llama-cpp";
import type { PromptMessage, ToolSpec } from "./request";
import type { ToolFormat } from "./tool-formats";

function toItem({ role, content }: PromptMessage): ChatHistoryItem {
  if (role === "assistant") return { type: "model", response: [content] };
  return role === "system" || role === "developer"
    ? { type: "system", text: content }
    : { type: "user", text: content };
}

function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text || "{}");
  } catch {
    return text;
  }
}

/** For a format with tools, where calls, their results and the answer are all one turn of the model. */
export function nativeHistory(messages: PromptMessage[]): ChatHistoryItem[] {
  const history: ChatHistoryItem[] = [];
  const unanswered = new Map<string | null | undefined, ChatModelFunctionCall>();
  for (const message of messages) {
    const answered = message.role === "tool" && unanswered.get(message.tool_call_id);
    if (answered) {
      answered.result = message.content;
      unanswered.delete(message.tool_call_id);
    } else if (message.role === "assistant") {
      const calls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: text } }, index) => {
        const params = parseArguments(text);
        const call: ChatModelFunctionCall = { type: "functionCall", name, params, result: "", startsNewChunk: !index };
        unanswered.set(id, call);
        return call;
      });
      const response = [...(message.content ? [message.content] : []), ...calls];
      const last = history.at(-1);
      if (last?.type === "model" && typeof last.response.at(-1) === "object") last.response.push(...response);
      else history.push({ type: "model", response });
    } else history.push(toItem(message));
  }
  return history;
}

/** For a template that knows no tools: they join the system message, and results come back as the user's words. */
export function plainHistory(messages: PromptMessage[], tools: ToolSpec[], format: ToolFormat): ChatHistoryItem[] {
  const names = new Map<string | null | undefined, string>();
  const plain = messages.map(({ role, content, tool_calls, tool_call_id }): PromptMessage => {
    if (role === "tool") return { role, content: format.result(names.get(tool_call_id) ?? "the tool", content) };
    const calls = (tool_calls ?? []).map(({ id, function: { name, arguments: text } }) => {
      names.set(id, name);
      return `{"name": ${JSON.stringify(name)}, "arguments": ${text || "{}"}}`;
    });
    return { role, content: [content, calls.length > 0 && format.calls(calls)].filter(Boolean).join("\n") };
  });
  if (tools.length > 0) {
    const guide = format.guide(tools);
    // First, so that the persona's own words stay nearest to the conversation.
    if (plain[0]?.role === "system") plain[0].content = `${guide}\n\n${plain[0].content}`;
    else plain.unshift({ role: "system", content: guide });
  }
  return plain.map(toItem);
}
