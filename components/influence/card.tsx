import { type ReactNode, useEffect, useRef } from "react";
import { useText } from "@/lib/client/locale";
import { replyText } from "@/lib/client/translations/reply";

/** It stays at the foot of the screen while a long reply is read, unless its table is open. */
export function Card({ children }: { children: ReactNode }): ReactNode {
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    card.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    // biome-ignore lint/a11y/useSemanticElements: it is no part of a form
    <div
      ref={card}
      role="group"
      aria-label={useText(replyText).why}
      className="bottom-2 z-[1] flex min-w-0 scroll-mb-3 flex-col gap-2.5 rounded-xl border bg-raised p-3.5 text-sm shadow-xs [@media(min-height:640px)]:not-has-[table]:sticky"
    >
      {children}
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
