import { createContext, type ReactNode, type RefObject, Suspense, use, useRef, useState } from "react";
import { lazyPart } from "@/components/shell/lazy-part";
import { Button } from "@/components/ui/button";
import type { RequestEvent } from "@/lib/agent/events";
import type { Reply } from "@/lib/chat/reply";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { replyText } from "@/lib/client/translations/reply";

const InfluenceView = lazyPart(async () => (await import("./influence-view")).InfluenceView);

interface Toggle {
  open: boolean;
  toggle(): void;
  button: RefObject<HTMLButtonElement | null>;
}

const ToggleContext = createContext<Toggle | null>(null);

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
  // Held by its text, so that another reply in the same place starts closed.
  const [openFor, setOpenFor] = useState<string>();
  const isOwner = useRole() === "owner";
  const canAsk = isOwner && reply.outcome !== "streaming" && reply.sent?.persona !== null && /\S/.test(reply.content);
  const open = canAsk && openFor === reply.content;
  if (!open && openFor !== undefined) setOpenFor(undefined);
  const toggle = (): void => {
    setOpenFor(open ? undefined : reply.content);
    if (!open) onOpen?.();
  };
  return (
    <ToggleContext value={canAsk ? { open, toggle, button } : null}>
      <div className={`flex min-w-0 flex-col gap-2 ${open ? "@container" : ""} ${className}`}>
        <div className="grid flex-1 grid-cols-1 gap-3">
          <div className="relative flex min-w-0 flex-col gap-1.5">{children}</div>
        </div>
        {open && (
          <Suspense>
            <InfluenceView reply={reply.content} loadRequests={loadRequests} />
          </Suspense>
        )}
      </div>
    </ToggleContext>
  );
}

/** Absent while the reply is being written, where it had no persona, and for a student. */
export function WhyButton(): ReactNode {
  const t = useText(replyText);
  const why = use(ToggleContext);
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
