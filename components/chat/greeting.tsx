import { type ReactNode, useMemo } from "react";
import type { TurnRequest } from "@/lib/agent/input";
import { userTimeZone } from "@/lib/client/chat/request";
import { useDraft } from "@/lib/client/drafts";
import { useText } from "@/lib/client/locale";
import { usePersonas } from "@/lib/client/queries/personas";
import { usePreview } from "@/lib/client/queries/preview";
import { chatText } from "@/lib/client/translations/chat";

/** Taken from a preview, so that it shows what the model is sent, macros filled in. */
function SentGreeting({ persona, source }: { persona: string; source?: string }): ReactNode {
  const t = useText(chatText);
  const request = useMemo(
    (): TurnRequest => ({ persona, source, timeZone: userTimeZone(), messages: [{ role: "user", content: "" }] }),
    [persona, source],
  );
  const { data } = usePreview(request);
  const place = data?.persona?.id === persona ? data.sections.find(({ id }) => id === "greeting") : undefined;
  const text = place && data?.messages[place.message]?.content;
  if (!text) return null;
  return (
    <div className="flex flex-col gap-1 border-assistant border-l-2 pl-3 text-[15px]">
      <p className="wrap-anywhere whitespace-pre-wrap leading-relaxed">{text}</p>
      <p className="text-muted text-xs">{t.greeting}</p>
    </div>
  );
}

export function Greeting({ personaId }: { personaId: string | null }): ReactNode {
  const saved = usePersonas().data?.find(({ id }) => id === personaId)?.greeting;
  const source = useDraft(personaId)?.source;
  return personaId && (saved || source) && <SentGreeting persona={personaId} source={source} />;
}
