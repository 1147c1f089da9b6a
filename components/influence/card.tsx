import { X } from "lucide-react";
import { type ReactNode, use, useEffect, useRef } from "react";
import { IconButton } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { influenceText } from "@/lib/client/translations/influence";
import { replyText } from "@/lib/client/translations/reply";
import { WhyToggleContext } from "./why-toggle";

// It stays at the foot of the screen while a long reply is read, unless its table is open or it would cover a second
// reply. Where it is narrow, and so tall, only its top does.
const STICKY =
  "sticky bottom-2 @max-md:not-has-focus-visible:-bottom-24 has-[table]:bottom-auto! peer-data-beside/frame:bottom-auto! [@media(max-height:560px)]:bottom-auto!";

/** Scrolls to its own place below the reply. While it sticks, it counts as in view though it covers the last lines. */
function reveal(card: HTMLElement, onlyIfNear: boolean): void {
  card.style.position = "static";
  const { top, bottom } = card.getBoundingClientRect();
  if (!onlyIfNear || (top < window.innerHeight && bottom > 0)) card.scrollIntoView({ block: "nearest" });
  card.style.position = "";
}

/** It grows when the first line is found, which `hasLines` tells. */
export function Card({ hasLines = false, children }: { hasLines?: boolean; children: ReactNode }): ReactNode {
  const [t, { why }] = [useText(influenceText), useText(replyText)];
  const close = use(WhyToggleContext)?.toggle;
  const card = useRef<HTMLDivElement>(null);
  const isFirst = useRef(true);
  useEffect(() => {
    if (card.current && (isFirst.current || hasLines)) reveal(card.current, !isFirst.current);
    isFirst.current = false;
  }, [hasLines]);
  return (
    // biome-ignore lint/a11y/useSemanticElements: it is no part of a form
    <div
      ref={card}
      role="group"
      aria-label={why}
      data-why-card
      data-not-pictured
      className={`z-[1] min-w-0 scroll-mb-3 rounded-xl border bg-raised p-3.5 text-sm shadow-sm ${STICKY}`}
    >
      <div className="flex flex-col gap-2.5 *:first:pe-6">{children}</div>
      <IconButton small icon={X} label={t.close} className="absolute end-1.5 top-2.5" onClick={close} />
    </div>
  );
}

export function Pulse(): ReactNode {
  return <span aria-hidden className="size-1.5 shrink-0 rounded-full bg-system motion-safe:animate-pulse" />;
}

export function Working({ children }: { children: ReactNode }): ReactNode {
  return (
    <p role="status" className="flex items-center gap-2 text-muted">
      <Pulse />
      {children}
    </p>
  );
}

/** Never shrinks, or what is under the pointer would move away as its content changes. */
export function Steady({ children }: { children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const width = useRef(0);
  useEffect(() => {
    const element = box.current;
    if (!element) return;
    if (element.offsetWidth !== width.current) element.style.minHeight = "";
    width.current = element.offsetWidth;
    element.style.minHeight = `${element.offsetHeight}px`;
  });
  return (
    <div ref={box} role="status" className="flex flex-col gap-2">
      {children}
    </div>
  );
}
