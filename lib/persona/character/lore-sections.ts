import type { Expanded } from "@/lib/prompt/macros";
import type { CardSections } from "@/lib/prompt/pipeline";
import type { SectionText, Stability } from "@/lib/prompt/sections";
import { estimateTokens } from "@/lib/prompt/tokens";
import { type Entry, isUnconditional } from "./lorebook";

interface Choice {
  /** The persona's file. */
  source: string;
  budget: number;
  expand(text: string, place: string): Expanded;
}

/** Those that are always sent choose first, so that a keyword never changes the start of the prompt. */
function byClaim(a: Entry, b: Entry): number {
  return Number(isUnconditional(b)) - Number(isUnconditional(a)) || b.priority - a.priority || b.order - a.order;
}

/** Fits entries into the budget, whole or not at all, and gives each its place in the prompt. */
export function loreSections(
  entries: readonly Entry[],
  { source, budget, expand }: Choice,
): { sections: CardSections; leftOut: Entry[] } {
  const kept = new Map<Entry, Expanded>();
  const leftOut: Entry[] = [];
  let room = budget;
  for (const entry of entries.toSorted(byClaim)) {
    const expanded = expand(entry.content, entry.id);
    const tokens = estimateTokens(expanded.text);
    if (tokens > room) leftOut.push(entry);
    else kept.set(entry, expanded);
    if (tokens <= room) room -= tokens;
  }

  const sections: CardSections = { before: [], after: [], changing: [], notes: [] };
  const isLate = ({ place }: Entry): number => Number(place !== "before");
  for (const entry of entries.toSorted((a, b) => isLate(a) - isLate(b) || a.order - b.order)) {
    const { text = "", varies } = kept.get(entry) ?? {};
    const { id, title, place } = entry;
    const add = (list: SectionText[], stability: Stability): unknown =>
      text.trim() && list.push({ id, title, source, stability, text: text.trim() });
    if (place === "question") add(sections.notes, "turn");
    else if (varies || !isUnconditional(entry)) add(sections.changing, "changing");
    else add(sections[place], "stable");
  }
  return { sections, leftOut };
}
