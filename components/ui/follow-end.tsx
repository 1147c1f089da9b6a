import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useText } from "@/lib/client/locale";
import { chatText } from "@/lib/client/translations/chat";
import { IconButton } from "./button";

const NEAR_END_PX = 24;

interface FollowEndProps {
  label: string;
  /** When this changes, the view returns to the end: the user has asked something new. */
  turn: unknown;
  /** Follows only until the last article reaches the top, so that a long reply cannot carry a short one out of view. */
  keepLastInView?: boolean;
  /** When this changes to something, the view stops following: the reader has been brought to an earlier place. */
  holdsStill?: unknown;
  children: ReactNode;
}

/** A scrolling region that stays at its end while it grows, until the reader scrolls up. */
export function FollowEnd({ label, turn, keepLastInView, holdsStill, children }: FollowEndProps): ReactNode {
  const t = useText(chatText);
  const scroller = useRef<HTMLElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);
  const [away, setAway] = useState(false);

  // Scroll events come a frame late, so growth looks for itself whether the reader has moved.
  const [{ track, toEnd }] = useState(() => ({
    track(): void {
      const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = scroller.current ?? {};
      const gap = scrollHeight - scrollTop - clientHeight;
      if (scrollTop < lastTop.current && gap > 1) following.current = false;
      else if (gap < NEAR_END_PX && scrollTop >= lastTop.current) following.current = true;
      lastTop.current = scrollTop;
      setAway(!following.current && gap > NEAR_END_PX);
    },
    toEnd(capped = keepLastInView): void {
      following.current = true;
      const { scrollTop = 0, scrollHeight = 0 } = scroller.current ?? {};
      const last = capped ? scroller.current?.querySelector<HTMLElement>("article:last-of-type") : null;
      scroller.current?.scrollTo({ top: last ? Math.max(scrollTop, last.offsetTop - NEAR_END_PX / 2) : scrollHeight });
      lastTop.current = scroller.current?.scrollTop ?? 0;
      setAway(false);
    },
  }));

  useEffect(() => {
    const region = scroller.current;
    if (!region) return;
    const follow = (): void => {
      track();
      if (following.current) toEnd();
    };
    const sizes = new ResizeObserver(follow);
    for (const element of [region, region.firstElementChild]) if (element) sizes.observe(element);
    // A size is reported late in a frame, and scrolling then costs a second frame. New text is seen before the first.
    const text = new MutationObserver((changes) => {
      if (following.current && changes.some(({ target }) => target.parentElement?.closest("[aria-busy=true]")))
        follow();
    });
    text.observe(region, { subtree: true, childList: true, characterData: true });
    return () => {
      sizes.disconnect();
      text.disconnect();
    };
  }, [track, toEnd]);

  useEffect(() => {
    if (holdsStill) following.current = false;
  }, [holdsStill]);

  useEffect(() => {
    if (!turn) return;
    // In the next frame, so that sending is not made longer by a layout.
    requestAnimationFrame(() => toEnd());
  }, [turn, toEnd]);

  return (
    <div className="group/follow relative flex min-h-0 flex-1 flex-col">
      <section
        ref={scroller}
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
        tabIndex={0}
        onScroll={track}
        // Opening a fold is reading, and must not carry the view away from it.
        onClickCapture={({ target }) => {
          if (target instanceof Element && target.closest("summary")) following.current = false;
        }}
        className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2 [contain:strict]"
      >
        <div>{children}</div>
      </section>
      {away && (
        <IconButton
          look="plain"
          icon={ArrowDown}
          label={t.toEnd}
          onClick={() => toEnd(false)}
          className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full! shadow-md group-has-data-why-card/follow:hidden"
        />
      )}
    </div>
  );
}
