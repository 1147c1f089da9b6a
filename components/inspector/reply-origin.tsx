import type { ReactNode } from "react";
import { describeUsage } from "@/components/reply/reply-facts";
import { addUsage } from "@/lib/agent/events";
import type { Reply } from "@/lib/chat/reply";
import type { Thread } from "@/lib/chat/types";
import { formatDuration } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { inspectorText } from "@/lib/client/translations/inspector";
import { replyText } from "@/lib/client/translations/reply";
import type { PersonaStamp } from "@/lib/persona/types";
import { type Fact, Facts } from "./facts";

const SHORT_HASH = 7;

/** Who wrote a reply. It rests on the reply alone, so it also shows where no request was kept. */
export function ReplyOrigin({ reply, current }: { reply: Reply; current?: PersonaStamp | null }): ReactNode {
  const t = useText(inspectorText);
  const words = useText(replyText);
  const { sent, firstTokenMs } = reply;
  if (!sent) return null;
  const { persona } = sent;
  const facts: Fact[] = [
    [t.persona, persona ? persona.name + (persona.draft ? ` · ${words.draft}` : "") : words.noPersona],
  ];
  if (persona) {
    const since = current?.id === persona.id && (current.version === persona.version ? t.sameText : t.otherText);
    const fingerprint = t.fingerprint(persona.version.slice(0, SHORT_HASH));
    facts.push([t.personaText, since ? `${since} · ${fingerprint}` : fingerprint, t.fingerprintHint]);
  }
  facts.push([t.model, sent.model], [t.sent, t.messageCount(sent.messages)]);
  if (firstTokenMs !== undefined) facts.push([t.firstToken, formatDuration(firstTokenMs)]);
  return <Facts facts={facts} />;
}

/** Over all branches, since each of them was paid for. */
export function ChatTotal({ thread }: { thread: Thread }): ReactNode {
  const t = useText(inspectorText);
  const words = useText(replyText);
  const usages = Object.values(thread).flatMap((message) => (message.role === "assistant" && message.usage) || []);
  const total = usages.reduce<Reply["usage"]>(addUsage, undefined);
  return total && <Facts facts={[[t.total, describeUsage(total, words)]]} />;
}
