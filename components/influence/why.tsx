import { type KeyboardEvent, type ReactNode, Suspense, use, useRef, useState } from "react";
import { lazyPart } from "@/components/shell/lazy-part";
import { Button } from "@/components/ui/button";
import type { RequestEvent } from "@/lib/agent/events";
import type { Reply } from "@/lib/chat/reply";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { replyText } from "@/lib/client/translations/reply";
import { WhyToggleContext } from "./why-toggle";

const WhyPanel = lazyPart(async () => (await import("./why-panel")).WhyPanel);

interface WhyProps {
  reply: Reply;
  loadRequests(): Promise<RequestEvent[]>;
  /** The place to bring the persona's editor into view. */
  onOpen?(): void;
  className?: string;
  /** One `ReplyBody`, and a `WhyButton` anywhere below it. They are laid out as a column. */
  children: ReactNode;
}

/**
 * Gives a reply "Why this?": shading in place, a card below, and a second reply beside it, asked without one line.
 * That reply repeats the stored request, so it needs nothing of the screen around it.
 */
export function Why({ reply, loadRequests, onOpen, className = "", children }: WhyProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const [frame, host] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  // Held by its text, so that another reply in the same place starts closed.
  const [openFor, setOpenFor] = useState<string>();
  const isOwner = useRole() === "owner";
  const hadPersona = !reply.origin && !reply.guard?.replaced && reply.sent?.persona !== null;
  const canAsk = isOwner && reply.outcome !== "streaming" && hadPersona && /\S/.test(reply.content);
  const open = canAsk && openFor === reply.content;
  if (!open && openFor !== undefined) setOpenFor(undefined);
  const toggle = (): void => {
    setOpenFor(open ? undefined : reply.content);
    if (open) button.current?.focus();
    else onOpen?.();
  };
  const closeByKey = (event: KeyboardEvent): void => {
    if (!open || event.key !== "Escape" || event.defaultPrevented) return;
    event.stopPropagation();
    toggle();
  };
  return (
    <WhyToggleContext value={canAsk ? { open, toggle, button } : null}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls within */}
      <div onKeyDown={closeByKey} className={`flex min-w-0 flex-col gap-2 ${open ? "@container" : ""} ${className}`}>
        <div
          ref={frame}
          className="peer/frame grid flex-1 grid-cols-1 gap-3 @md:data-beside:grid-cols-2 data-beside:*:rounded-xl data-beside:*:border data-beside:*:p-3"
        >
          <div ref={host} className="relative flex min-w-0 flex-col gap-1.5">
            {children}
          </div>
        </div>
        {open && frame.current && host.current && (
          <Suspense>
            <WhyPanel reply={reply.content} loadRequests={loadRequests} frame={frame.current} host={host.current} />
          </Suspense>
        )}
      </div>
    </WhyToggleContext>
  );
}

/** Absent while the reply is being written, where it had no persona, and for a student. */
export function WhyButton(): ReactNode {
  const t = useText(replyText);
  const why = use(WhyToggleContext);
  if (!why) return null;
  return (
    <Button
      ref={why.button}
      small
      look="quiet"
      aria-expanded={why.open}
      className="aria-expanded:bg-system/10 aria-expanded:text-system"
      onClick={why.toggle}
    >
      {t.why}
    </Button>
  );
}
