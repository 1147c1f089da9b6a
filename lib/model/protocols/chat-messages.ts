import type { ChatMessage, ToolCall } from "@/lib/prompt/messages";
import type { Profile } from "../profiles/types";
import type { ChatBodyMessage } from "./body";
import { carriedBy, signatureOf } from "./carried";
import { chatContent } from "./parts";

function reasoningField({ reasoning, tool_calls }: ChatMessage, { reasoningBack }: Profile, hasTools: boolean): object {
  if (!reasoningBack) return {};
  const { field, on, blank } = reasoningBack;
  const isWanted = on === "all" || (on === "all-if-tools" ? hasTools : Boolean(tool_calls?.length));
  const text = reasoning || blank;
  return isWanted && text !== undefined ? { [field]: text } : {};
}

function signed(call: ToolCall, { signatures }: Profile): ToolCall {
  const { extra_content: _, ...plain } = call;
  const signature = signatures && signatureOf(call);
  return signature ? { ...plain, extra_content: signature } : plain;
}

export function chatMessages(
  messages: readonly ChatMessage[],
  profile: Profile,
  origin: string,
  hasTools: boolean,
): ChatBodyMessage[] {
  return messages.map((message): ChatBodyMessage => {
    const { role, content, tool_calls, tool_call_id = "" } = message;
    if (role === "tool") return { role, content, tool_call_id };
    if (role === "user") return { role, content: chatContent(message) };
    if (role === "system") return { role, content };
    const { details } = carriedBy(tool_calls, origin);
    return {
      role,
      content,
      ...(tool_calls?.length ? { tool_calls: tool_calls.map((call) => signed(call, profile)) } : {}),
      ...(details ? { reasoning_details: details } : reasoningField(message, profile, hasTools)),
    };
  });
}
