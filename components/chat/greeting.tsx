import type { ReactNode } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import type { Chat } from "@/lib/chat/types";
import { useDraft } from "@/lib/client/drafts";
import { findPersona, usePersonas } from "@/lib/client/queries/personas";

// Without the server there is no preview, and so no greeting to show.
const SentGreeting = preloadable(
  async () => (await import("./sent-greeting")).SentGreeting,
  () => null,
);

export function Greeting({ chat }: { chat: Chat }): ReactNode {
  const saved = findPersona(usePersonas().data, chat.personaId)?.greeting;
  const source = useDraft(chat.personaId)?.source;
  return (saved || source) && <SentGreeting chat={chat} source={source} />;
}
