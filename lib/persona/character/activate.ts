import { draw } from "@/lib/prompt/dice";
import { type KeyFinder, Scanned } from "./keywords";
import type { Entry, Lorebook } from "./lorebook";

export const MAX_RECURSION = 5;

/** Where a chat stands. */
export interface Moment {
  /** What the two sides said, from the greeting to the question. */
  said: readonly string[];
  /** How many messages the character has sent, the greeting included. */
  replies: number;
  /** The number of the greeting in use. */
  greeting: number;
  /** Differs for each turn. */
  seed: string;
}

function isDue({ id, when: { after = 0, every, greeting, chance = 100 } }: Entry, moment: Moment): boolean {
  if (moment.replies < after || (every && moment.replies % every !== 0)) return false;
  return (greeting ?? moment.greeting) === moment.greeting && draw(`${moment.seed}|${id}`, 100) < chance;
}

/** The entries that this turn calls for, in the book's order. `fill` gives a key or a text with its macros filled. */
export function activate(book: Lorebook, moment: Moment, finder: KeyFinder, fill: (text: string) => string): Entry[] {
  const chat = new Scanned(moment.said);
  const everything = Number.POSITIVE_INFINITY;

  function matches(entry: Entry, lore?: Scanned): boolean {
    const occurs = (key: string): boolean =>
      finder.has(fill(key), entry, chat, entry.scanDepth) ||
      (lore !== undefined && finder.has(fill(key), entry, lore, everything));
    if (!entry.constant && !entry.keys.some(occurs)) return false;
    // The newest two messages came after the last request.
    if (entry.once && entry.keys.some((key) => finder.has(fill(key), entry, chat, everything, 2))) return false;
    return entry.filters.every(({ keys, wanted }) => {
      const found = wanted === "any" || wanted === "none" ? keys.some(occurs) : keys.every(occurs);
      return found === (wanted === "any" || wanted === "all");
    });
  }

  const due = book.entries.filter((entry) => isDue(entry, moment));
  const active = new Set(due.filter((entry) => matches(entry)));
  for (let pass = 0, known = 0; book.recursive && pass < MAX_RECURSION && active.size > known; pass++) {
    known = active.size;
    const texts = [...active].flatMap(({ content, findsOthers }) =>
      // A hidden key is never sent, and is there to be found.
      findsOthers ? fill(content.replace(/\{\{hidden_key:([^{}]*)\}\}/gi, " $1 ")) : [],
    );
    const lore = new Scanned(texts);
    for (const entry of due) if (!active.has(entry) && entry.isFoundByOthers && matches(entry, lore)) active.add(entry);
  }
  return due.filter((entry) => active.has(entry));
}
