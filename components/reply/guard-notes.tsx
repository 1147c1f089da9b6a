import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Reply } from "@/lib/chat/reply";
import { useText } from "@/lib/client/locale";
import { guardedText } from "@/lib/client/translations/guarded";

const ICON = "mt-[0.2em] size-[1.1em] shrink-0";

/** Above a guarded reply's text: what was held, why nothing shows yet, and whose words follow. */
export function GuardNotes({ reply: { guard, outcome, content } }: { reply: Reply }): ReactNode {
  const t = useText(guardedText);
  const { held = [], replaced } = guard ?? {};
  return (
    <>
      {held.map(({ rule, text, fault }, at) => (
        <details key={at} data-testid="held" className="text-[0.9em] text-muted">
          <summary className="wrap-anywhere w-fit rounded">
            {at === 0 ? t.firstHeld : t.secondHeld} · <bdi>{rule}</bdi>
          </summary>
          <div className="wrap-anywhere mt-2 flex flex-col gap-1 border-warning border-l-2 pl-3">
            {fault && (
              <p className="text-warning">
                {t.undecided} {fault}
              </p>
            )}
            <p dir="auto" className="whitespace-pre-wrap">
              {text.trim() || <i>{t.blank}</i>}
            </p>
          </div>
        </details>
      ))}
      {outcome === "streaming" && !content && (
        <p role="status" className="flex gap-1.5 text-[0.9em] text-muted">
          <ShieldCheck aria-hidden className={`${ICON} text-assistant motion-safe:animate-pulse`} />
          {held.length > 0 ? t.askingAgain : t.waiting}
        </p>
      )}
      {replaced && (
        <p className="flex gap-1.5 text-[0.9em] text-warning">
          <ShieldCheck aria-hidden className={ICON} />
          {t.byAuthor}
        </p>
      )}
    </>
  );
}
