import type { ReactNode } from "react";
import { Verbatim } from "@/components/inspector/fold";

const COLOURS: Record<string, string> = { system: "text-system", user: "text-user", assistant: "text-assistant" };

/** Messages as they are sent, under the protocol's names for their roles. */
export function MessageList({ messages }: { messages: readonly { role: string; content: string }[] }): ReactNode {
  return messages.map(({ role, content }, index) => (
    <div key={index}>
      <p className={`pb-1 font-mono text-xs ${COLOURS[role] ?? "text-tool"}`}>{role}</p>
      <Verbatim>{content}</Verbatim>
    </div>
  ));
}
