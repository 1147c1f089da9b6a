import { type ReactNode, useEffect, useRef } from "react";

/** The target of a link. It appears after its data has loaded, when the browser has given up looking for it. */
export function Anchor({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (location.hash !== `#${id}`) return;
    ref.current?.scrollIntoView({ block: "nearest" });
    ref.current?.querySelector<HTMLElement>("select, input, button:enabled")?.focus({ preventScroll: true });
  }, [id]);
  return (
    <div id={id} ref={ref} className="scroll-my-6">
      {children}
    </div>
  );
}
