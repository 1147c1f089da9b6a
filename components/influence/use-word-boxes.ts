import { useLayoutEffect, useState } from "react";
import { isRaised, type ScoredWord } from "@/lib/lab/influence-lines";
import { alignWords } from "./align";

/** In pixels, from the corner of the reply's host. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface PlacedWord {
  word: number;
  /** One for each row that it runs over, and none while it is scrolled out of sight. */
  boxes: Box[];
}

/** What the renderer adds, or draws as something other than its text. */
const NOT_WORDS = "button, svg, [data-tex], .markdown-code-head, .markdown-code-note, .markdown-mention";

function rangesOf(reply: Element, words: readonly ScoredWord[]): Range[][] {
  const nodes: Node[] = [];
  const walker = document.createTreeWalker(reply, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode())
    if (!node.parentElement?.closest(NOT_WORDS)) nodes.push(node);
  const runs = alignWords(
    words.map(({ text }) => text),
    nodes.map(({ nodeValue }) => nodeValue ?? ""),
  );
  return words.map((word, at) =>
    (isRaised(word) ? (runs[at] ?? []) : []).map(({ text, start, end }) => {
      const range = new Range();
      range.setStart(nodes[text] ?? reply, start);
      range.setEnd(nodes[text] ?? reply, end);
      return range;
    }),
  );
}

/** Code and tables scroll sideways, and what is out of sight there must not be shaded beside them. */
function windowOf({ startContainer }: Range, reply: Element): DOMRect {
  let around = startContainer.parentElement;
  while (around && around !== reply && getComputedStyle(around).overflowX === "visible") around = around.parentElement;
  return (around ?? reply).getBoundingClientRect();
}

function boxesOf(ranges: readonly Range[], reply: Element, host: Element): Box[] {
  const corner = host.getBoundingClientRect();
  const boxes: Box[] = [];
  for (const range of ranges) {
    if (range.startContainer.parentElement?.closest("details:not([open]) > div")) continue;
    const seen = windowOf(range, reply);
    for (const rect of range.getClientRects()) {
      const [from, to] = [Math.max(rect.left, seen.left), Math.min(rect.right, seen.right)];
      if (to - from < 1) continue;
      const [left, top] = [from - corner.left - host.clientLeft, rect.top - corner.top - host.clientTop];
      const last = boxes.at(-1);
      if (last && Math.abs(last.top - top) < rect.height / 2 && left >= last.left)
        last.width = left + to - from - last.left;
      else boxes.push({ left, top, width: to - from, height: rect.height });
    }
  }
  return boxes;
}

/** Where the raised words lie in the formatted reply. It follows every reflow, and changes nothing in the reply. */
export function useWordBoxes(host: HTMLElement, words: readonly ScoredWord[]): PlacedWord[] {
  const [placed, setPlaced] = useState<PlacedWord[]>([]);
  useLayoutEffect(() => {
    const reply = host.querySelector("[data-reply]");
    if (!reply) return;
    let ranges = rangesOf(reply, words);
    const measure = (): void =>
      setPlaced(ranges.flatMap((own, word) => (own.length > 0 ? { word, boxes: boxesOf(own, reply, host) } : [])));
    measure();
    const resized = new ResizeObserver(measure);
    // The colours of code and the formulas load late, and replace text nodes.
    const redrawn = new MutationObserver(() => {
      ranges = rangesOf(reply, words);
      measure();
    });
    for (const element of [host, reply]) resized.observe(element);
    redrawn.observe(reply, { childList: true, characterData: true, subtree: true });
    reply.addEventListener("scroll", measure, true);
    document.fonts.addEventListener("loadingdone", measure);
    return () => {
      resized.disconnect();
      redrawn.disconnect();
      reply.removeEventListener("scroll", measure, true);
      document.fonts.removeEventListener("loadingdone", measure);
    };
  }, [host, words]);
  return placed;
}
