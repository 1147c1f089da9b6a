import { useEffect } from "react";
import { placesOf } from "@/lib/chat/search";
import type { Found } from "@/lib/client/chat/found";

const HIGHLIGHT = "search-match";
/** A reply's Markdown and code are drawn a moment after it, and move it. */
const SETTLE_MS = 1200;

function rangesIn(element: Element, words: readonly RegExp[]): Range[] {
  const ranges: Range[] = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest(".sr-only")) continue;
    for (const [start, end] of placesOf(words, node.textContent ?? "")) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      ranges.push(range);
    }
  }
  return ranges;
}

/** Brings a search's match into view, and marks its words without touching the text. */
export function ShowMatch({ found }: { found: Found }): null {
  useEffect(() => {
    const message = document.querySelector(`[data-message="${CSS.escape(found.messageId)}"]`);
    const region = message?.closest("section");
    if (!message || !region) return;
    const show = (): void => {
      const ranges = rangesIn(message, found.words);
      for (
        let fold = ranges[0]?.startContainer.parentElement?.closest("details");
        fold;
        fold = fold.parentElement?.closest("details")
      )
        fold.open = true;
      CSS.highlights?.set(HIGHLIGHT, new Highlight(...ranges));
      const box = ranges.map((range) => range.getBoundingClientRect()).find(({ height }) => height > 0);
      const { top } = box ?? message.getBoundingClientRect();
      region.scrollTop += top - region.getBoundingClientRect().top - region.clientHeight / 3;
    };
    const changes = new MutationObserver(show);
    const sizes = new ResizeObserver(show);
    const settle = (): void => {
      changes.disconnect();
      sizes.disconnect();
    };
    changes.observe(message, { subtree: true, childList: true });
    if (region.firstElementChild) sizes.observe(region.firstElementChild);
    const timer = setTimeout(settle, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      settle();
      CSS.highlights?.delete(HIGHLIGHT);
    };
  }, [found]);
  return null;
}
