import type { ChatMessage } from "./messages";

/** A question and all that answered it, tool calls and their results included. */
export type Round = ChatMessage[];

/**
 * Many chat templates refuse an empty turn, or two of one role in a row. Drop the first kind, and join the second.
 */
export function alternate(messages: readonly ChatMessage[]): ChatMessage[] {
  const repaired: ChatMessage[] = [];
  for (const [index, message] of messages.entries()) {
    // A preview's question may not be written yet.
    const isQuestion = message.role === "user" && index === messages.length - 1;
    const isEmpty = !message.content.trim() && !message.tool_calls?.length && !message.images?.length;
    if (message.role !== "tool" && !isQuestion && isEmpty) continue;
    const previous = repaired.at(-1);
    if (previous?.role === message.role && message.role !== "tool" && !previous.tool_calls?.length) {
      // Not `join`, which would copy all the earlier text for each message of a long run.
      const content = previous.content + (previous.content && message.content ? "\n\n" : "") + message.content;
      const images = previous.images && { images: previous.images.concat(message.images ?? []) };
      repaired[repaired.length - 1] = { ...message, content, ...images };
    } else repaired.push(message);
  }
  return repaired;
}

/** What stands before the first question belongs to the first round. */
export function splitRounds(messages: readonly ChatMessage[]): Round[] {
  const rounds: Round[] = [];
  let asked = false;
  for (const message of messages) {
    if (rounds.length === 0 || (message.role === "user" && asked)) rounds.push([]);
    asked ||= message.role === "user";
    rounds.at(-1)?.push(message);
  }
  return rounds;
}

const NO_RESULT = "The turn was stopped before this call gave a result.";

/**
 * Providers refuse a call without its result, a result without its call, and often either of them in a request
 * without tools, as after a change of persona.
 */
export function pairToolCalls(messages: readonly ChatMessage[], hasTools: boolean): ChatMessage[] {
  return messages.flatMap((message, index): ChatMessage[] => {
    const { tool_calls: calls, ...plain } = message;
    if (message.role === "tool") return [];
    if (!hasTools || message.role !== "assistant" || !calls?.length) return [plain];
    let end = index + 1;
    while (messages[end]?.role === "tool") end++;
    // Calls may share an id, and each result answers one of them. Last first, so that `pop` takes them in order.
    const results = new Map<string | undefined, string[]>();
    for (const { tool_call_id: id, content } of messages.slice(index + 1, end).reverse()) {
      if (!results.has(id)) results.set(id, []);
      results.get(id)?.push(content);
    }
    return [
      message,
      ...calls.map(({ id }) => ({
        role: "tool" as const,
        tool_call_id: id,
        content: results.get(id)?.pop() ?? NO_RESULT,
      })),
    ];
  });
}
