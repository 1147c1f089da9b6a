import { Check, X } from "lucide-react";
import { type ReactNode, Suspense, useEffect, useRef } from "react";
import { lazyPart } from "@/components/shell/lazy-part";
import { IconButton } from "@/components/ui/button";
import { MOVES, type Move, nextMove } from "@/lib/chat/first-moves";
import type { Chat } from "@/lib/chat/types";
import { threadOf, useChats } from "@/lib/client/chat/store";
import { useDraft } from "@/lib/client/drafts";
import { setGuide, useGuide } from "@/lib/client/guide";
import { useText } from "@/lib/client/locale";
import { GLANCE_MS, usePersonaFile } from "@/lib/client/queries/personas";
import { useNextRequest } from "@/lib/client/queries/preview";
import { guideText } from "@/lib/client/translations/guide";

const GuideMove = lazyPart(async () => (await import("./guide-move")).GuideMove);

interface GuideProps {
  chat: Chat;
  busy: boolean;
}

function Steps({ move }: { move: Move }): ReactNode {
  const t = useText(guideText);
  const at = move === "done" ? MOVES.length : MOVES.indexOf(move);
  return (
    <ol className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1 @md:gap-x-5 text-xs">
      {MOVES.map((name, index) => (
        <li
          key={name}
          aria-current={index === at ? "step" : undefined}
          className={`flex items-center gap-1.5 ${index === at ? "font-medium" : "text-muted"}`}
        >
          <span
            aria-hidden
            className={`flex size-4.5 items-center justify-center rounded-full font-medium text-[11px] tabular-nums ${index === at ? "bg-accent text-on-accent" : index < at ? "bg-accent/12 text-accent" : "border border-line-strong"}`}
          >
            {index < at ? <Check size={11} strokeWidth={3} /> : index + 1}
          </span>
          {t[name]}
          {index < at && <span className="sr-only">{t.made}</span>}
        </li>
      ))}
    </ol>
  );
}

function OpenGuide({ chat, busy, personaId }: GuideProps & { personaId: string }): ReactNode {
  const t = useText(guideText);
  const card = useRef<HTMLElement>(null);
  const thread = useChats((state) => threadOf(state, chat.id));
  const hasDraft = useDraft(personaId) !== undefined;
  const saved = usePersonaFile(personaId, GLANCE_MS).data;
  const next = useNextRequest(chat).data?.persona;
  const move = nextMove(thread, chat, { busy, hasDraft, persona: hasDraft ? next : saved });
  useEffect(() => {
    if (move === "done" && chat.headId) setGuide({ open: true, doneAt: chat.headId });
  }, [move, chat.headId]);
  const hasStarters = !chat.headId && saved?.starters.length !== 0;
  const askLead = busy ? t.askWait : hasStarters ? t.askLead : t.askAny;
  const close = (): void => {
    // On a phone, focus would raise the keyboard over the page.
    if (matchMedia("(pointer: fine)").matches) card.current?.parentElement?.querySelector("textarea")?.focus();
    setGuide({ open: false });
  };
  return (
    // On a very low screen it would leave the chat no room. Its last words point to "Why this?", and make way for it.
    <section
      ref={card}
      aria-label={t.title}
      className={`@container rounded-2xl bg-panel py-2 pr-2 pl-3.5 [@media(max-height:26rem)]:hidden ${move === "done" ? "group-has-data-why-card/chat:hidden" : ""}`}
    >
      <div className="flex items-center">
        <Steps move={move} />
        <IconButton small icon={X} label={t.dismiss} onClick={close} />
      </div>
      <div aria-live="polite" className="pr-1.5 pb-1 text-[13px] leading-relaxed">
        {move === "ask" ? (
          <p className="text-muted">{askLead}</p>
        ) : (
          <Suspense>
            <GuideMove chat={chat} personaId={personaId} move={move} busy={busy} onDone={close} />
          </Suspense>
        )}
      </div>
    </section>
  );
}

/** Leads someone who has no chats yet through three moves: ask, change one line, see both replies. */
export function Guide({ chat, busy }: GuideProps): ReactNode {
  const guide = useGuide();
  useEffect(() => {
    if (!guide) setGuide({ open: !Object.values(useChats.getState().chats).some(({ headId }) => headId) });
  }, [guide]);
  if (!guide?.open || !chat.personaId || (guide.doneAt && guide.doneAt !== chat.headId)) return null;
  // Its second move is an edit, which a release cannot take.
  if (chat.personaId.endsWith("@published")) return null;
  return <OpenGuide chat={chat} busy={busy} personaId={chat.personaId} />;
}
