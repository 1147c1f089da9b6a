import { type ReactNode, useEffect, useState } from "react";
import { preloadable } from "./lazy-part";

const DELAY_MS = 450;

/** Offline, the browser's own tooltip stands in. */
function NativeTip({ anchor }: { anchor: HTMLElement }): ReactNode {
  useEffect(() => {
    anchor.title = anchor.dataset.tip ?? "";
    return () => anchor.removeAttribute("title");
  }, [anchor]);
  return null;
}

const TooltipPopup = preloadable(async () => (await import("@/components/ui/tooltip-popup")).TooltipPopup, NativeTip);

/** One tooltip for the page. It shows the `data-tip` of whatever the mouse rests on, or Tab has reached. */
export function Tooltips(): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement>();
  useEffect(() => {
    let aimed: HTMLElement | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const hide = (): void => {
      clearTimeout(timer);
      setAnchor(undefined);
    };
    const aim = (target: EventTarget | null): void => {
      const next = (target instanceof Element && target.closest<HTMLElement>("[data-tip]")) || undefined;
      if (next === aimed) return;
      aimed = next;
      hide();
      if (next) timer = setTimeout(() => next.isConnected && next.ariaExpanded !== "true" && setAnchor(next), DELAY_MS);
    };
    const mounted = new AbortController();
    const options = { capture: true, signal: mounted.signal };
    addEventListener("pointerover", ({ pointerType, target }) => pointerType === "mouse" && aim(target), options);
    addEventListener("pointerout", ({ relatedTarget }) => relatedTarget || aim(null), options);
    addEventListener("keyup", ({ key, target }) => key === "Tab" && aim(target), options);
    addEventListener("pointerdown", hide, options);
    addEventListener("keydown", hide, options);
    return () => {
      mounted.abort();
      clearTimeout(timer);
    };
  }, []);
  return anchor && <TooltipPopup anchor={anchor} />;
}
