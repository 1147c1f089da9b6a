import { type RefObject, useLayoutEffect, useRef } from "react";

/** From here on, columns stand side by side. */
export const WIDE = "(min-width: 48rem)";
const SCALES = [1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6];

/**
 * A clicker cannot scroll, so this lowers `--fit` on a scrolling box until its content fits. If the smallest type
 * does not do, it sets `data-tight`, under which long prompts are cut short. `view` names what is shown.
 */
export function useFit(view: string | undefined): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    const content = box?.firstElementChild;
    if (!view || !box || !content) return;
    const overflows = (): boolean => box.scrollHeight > box.clientHeight;
    const undo = (): void => {
      box.style.removeProperty("--fit");
      delete box.dataset.tight;
    };
    const fit = (): void => {
      undo();
      if (!matchMedia(WIDE).matches) return;
      for (const scale of SCALES) if (overflows()) box.style.setProperty("--fit", String(scale));
      if (overflows()) box.dataset.tight = "";
    };
    // Resizing what is observed, inside the observer's own call, is an error.
    let frame = 0;
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(fit);
    });
    observer.observe(box);
    observer.observe(content);
    box.scrollTop = 0;
    fit();
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
      undo();
    };
  }, [view]);
  return ref;
}
