import type { RequestEvent } from "@/lib/agent/events";
import type { Reply } from "@/lib/chat/reply";
import type { PastMessage } from "@/lib/lab/suite-types";
import type { ModelChoice } from "@/lib/model/types";

/** A reply that the author may call wrong. */
export interface Objected {
  reply: Reply;
  question: string;
  model?: ModelChoice;
  loadRequests(): Promise<RequestEvent[]>;
}

/** The conversation that a request held before its question, without the persona's own turns and the tools'. */
export function historyIn(
  { messages, sections }: Pick<RequestEvent, "messages" | "sections">,
  most: number,
): PastMessage[] {
  const pinned = new Set(sections.map(({ message }) => message));
  const before = messages.slice(
    0,
    Math.max(
      0,
      messages.findLastIndex(({ role }) => role === "user"),
    ),
  );
  const spoken = before.flatMap(({ role, content, tool_calls }, at): PastMessage[] =>
    (role === "user" || role === "assistant") && !pinned.has(at) && !tool_calls?.length ? [{ role, content }] : [],
  );
  return spoken.slice(-most);
}
