import { type ReactNode, useEffect, useRef } from "react";

/** The target of a link. It appears after its data has loaded, when the browser has given up looking for it. */
export function Anchor({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (location.hash !== `#${id}`) return;
    ref.current?.querySelector<HTMLElement>("select, input, button:enabled")?.focus({ preventScroll: true });
    // The cards around it, and its own content, are still arriving. It stays in view until the reader moves.
    const sizes = new ResizeObserver(() => ref.current?.scrollIntoView({ block: "nearest" }));
    if (ref.current?.parentElement) sizes.observe(ref.current.parentElement);
    const moved = new AbortController();
    moved.signal.addEventListener("abort", () => sizes.disconnect());
    for (const type of ["wheel", "pointerdown", "keydown"])
      addEventListener(type, () => moved.abort(), { signal: moved.signal });
    return () => moved.abort();
  }, [id]);
  return (
    <div id={id} ref={ref} className="scroll-my-6">
      {children}
    </div>
  );
}
