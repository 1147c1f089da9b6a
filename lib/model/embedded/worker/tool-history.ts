import type { ChatHistoryItem, ChatModelFunctionCall } from "node-llama-cpp";
import { CALL_CLOSE, CALL_OPEN } from "./call-text";
import type { PromptMessage, ToolSpec } from "./request";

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

function signature({ name, description, parameters }: ToolSpec): string {
  const required = [parameters?.required].flat();
  const fields = Object.entries(parameters?.properties ?? {}).map(
    ([key, schema]) => `${key}${required.includes(key) ? "" : "?"}: ${typeText(schema)}`,
  );
  return `- ${name}(${fields.join(", ")})${description ? `: ${description}` : ""}`;
}

function typeText(schema: unknown): string {
  const { type = "any", enum: choices, items, properties }: Record<string, unknown> = Object(schema);
  if (Array.isArray(choices)) return choices.map((choice) => JSON.stringify(choice)).join("|");
  if (items) return `${typeText(items)}[]`;
  if (!properties) return String(type);
  const fields = Object.entries(properties).map(([key, value]) => `${key}: ${typeText(value)}`);
  return `{${fields.join(", ")}}`;
}

/** For a template that knows no tools: they join the system message, and results come back as the user's words. */
export function plainHistory(messages: PromptMessage[], tools: ToolSpec[]): ChatHistoryItem[] {
  const names = new Map<string | null | undefined, string>();
  const plain = messages.map((message): PromptMessage => {
    const calls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: text } }) => {
      names.set(id, name);
      return `${CALL_OPEN}\n{"name": ${JSON.stringify(name)}, "arguments": ${text || "{}"}}\n${CALL_CLOSE}`;
    });
    const result = `The result of ${names.get(message.tool_call_id) ?? "the tool"} is:\n${message.content}\n\nNow answer in plain words.`;
    const content = message.role === "tool" ? result : [message.content, ...calls].filter(Boolean).join("\n");
    return { role: message.role, content };
  });
  if (tools.length > 0) {
    const guide = [
      "Tools:",
      ...tools.map(signature),
      `To use one, write ${CALL_OPEN}{"name": …, "arguments": {…}}${CALL_CLOSE}. Otherwise, answer in plain words.`,
    ].join("\n");
    // First, so that the persona's own words stay nearest to the conversation.
    if (plain[0]?.role === "system") plain[0].content = `${guide}\n\n${plain[0].content}`;
    else plain.unshift({ role: "system", content: guide });
  }
  return plain.map(toItem);
}
