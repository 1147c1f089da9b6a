import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { TurnRequest } from "@/lib/agent/input";
import type { Chat } from "@/lib/chat/types";
import { chooseGreeting, restoreGreeting } from "@/lib/client/chat/greeting-choice";
import { userTimeZone } from "@/lib/client/chat/request";
import { useText } from "@/lib/client/locale";
import { usePreview } from "@/lib/client/queries/preview";
import { greetingText } from "@/lib/client/translations/characters";
import { useDebounced } from "@/lib/client/use-debounced";

const TYPING_PAUSE_MS = 300;

function Chooser({ chat, at, count }: { chat: Chat; at: number; count: number }): ReactNode {
  const t = useText(greetingText);
  // It wraps round, because a button that became disabled would drop the keyboard's focus.
  const go = (step: number) => (): void => chooseGreeting(chat, (at + step + count) % count);
  return (
    <fieldset aria-label={t.choice} className="-my-1 flex shrink-0 items-center tabular-nums">
      <IconButton small data-repeats icon={ChevronLeft} label={t.previous} onClick={go(-1)} />
      <span aria-live="polite">
        {at + 1} / {count}
      </span>
      <IconButton small data-repeats icon={ChevronRight} label={t.next} onClick={go(1)} />
    </fieldset>
  );
}

/** Taken from a preview, so that it shows what the model is sent. The chat's id seeds the macros that draw. */
export function SentGreeting({ chat, source: typed }: { chat: Chat; source?: string }): ReactNode {
  const t = useText(greetingText);
  const { id: chatId, personaId: persona, model, greeting } = chat;
  // Only typing waits. A press on the chooser is answered at once.
  const draft = useMemo(() => ({ persona, source: typed }), [persona, typed]);
  const rested = useDebounced(draft, TYPING_PAUSE_MS);
  const { source } = rested.persona === persona ? rested : draft;
  const request = useMemo((): TurnRequest => {
    const messages = [{ role: "user" as const, content: "" }];
    return { chatId, persona, source, model, greeting, timeZone: userTimeZone(), messages };
  }, [chatId, persona, source, model, greeting]);
  const { data } = usePreview(request, 0);
  useEffect(() => restoreGreeting(chat), [chat]);

  const place = data?.persona?.id === persona ? data?.sections.find(({ id }) => id === "greeting") : undefined;
  const text = place && data?.messages[place.message]?.content;
  if (!text) return null;
  const count = Number(place.title.split("/")[1] ?? 1);
  const isGone = (greeting ?? 0) >= count;
  const keepFirst = (
    <Button small onClick={() => chooseGreeting(chat, 0)}>
      {t.keepFirst}
    </Button>
  );
  return (
    <div className="flex flex-col gap-1 border-assistant border-l-2 pl-3 text-[15px]">
      <p data-testid="greeting" dir="auto" className="wrap-anywhere whitespace-pre-wrap leading-relaxed">
        {text}
      </p>
      <div className="flex items-center justify-between gap-2 text-muted text-xs">
        <p>{t.origin}</p>
        {count > 1 && !chat.headId && <Chooser chat={chat} at={isGone ? 0 : (greeting ?? 0)} count={count} />}
      </div>
      {isGone && (
        <Notice className="mt-1" actions={keepFirst}>
          {t.gone}
        </Notice>
      )}
    </div>
  );
}
