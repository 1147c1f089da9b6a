import { isRecord } from "@/lib/text/yaml";
import { tidyName } from "../import/naming";
import { listOf, recordOf, textOf } from "../import/values";
import { type Decorators, takeDecorators } from "./decorators";

export const DEFAULT_BUDGET = 4096;
export const DEFAULT_SCAN_DEPTH = 4;

/** In the order of SillyTavern's `selectiveLogic`. */
const LOGIC = ["any", "not-all", "none", "all"] as const;
/** SillyTavern's positions at the author's note, and at a depth in the chat. */
const IN_THE_CHAT: readonly unknown[] = [2, 3, 4];

export interface KeyStyle {
  useRegex: boolean;
  caseSensitive: boolean;
  wholeWords: boolean;
}

export interface Entry extends KeyStyle {
  /** Of its section. It holds the entry's place in the book, from 1. */
  id: string;
  title: string;
  content: string;
  constant: boolean;
  keys: string[];
  /** Further keys, and how many of them must occur. */
  filters: { keys: string[]; wanted: (typeof LOGIC)[number] }[];
  scanDepth: number;
  /** Only in the turn in which a key first occurs. */
  once: boolean;
  /** Conditions on the number of the character's messages, on the greeting, and on a draw of 100. */
  when: { after?: number; every?: number; greeting?: number; chance?: number };
  /** Under recursive scanning. */
  isFoundByOthers: boolean;
  findsOthers: boolean;
  place: "before" | "after" | "question";
  order: number;
  priority: number;
}

export interface Lorebook {
  /** Those that can be sent: enabled, and with text. */
  entries: Entry[];
  budget: number;
  recursive: boolean;
}

function numberOf(value: unknown): number | undefined {
  return textOf(value) && Number.isFinite(Number(value)) ? Number(value) : undefined;
}

function keysOf(value: unknown): string[] {
  return (typeof value === "string" ? value.split(/[,，、]/) : listOf(value)).map(textOf).filter(Boolean);
}

function placeOf(position: unknown, extended: unknown, decorators: Decorators): Entry["place"] {
  if (decorators.position) return decorators.position === "before_desc" ? "before" : "after";
  if (decorators.depth || IN_THE_CHAT.includes(extended ?? position)) return "question";
  return position === "before_char" || position === 0 ? "before" : "after";
}

function readEntry(raw: Record<string, unknown>, index: number, bookDepth: number): Entry[] {
  const { text, decorators } = takeDecorators(textOf(raw.content));
  const has = (name: keyof Decorators): boolean => name in decorators;
  if (!text || raw.enabled === false || raw.disable === true || (has("dont_activate") && !has("activate"))) return [];
  const more = recordOf(raw.extensions);
  const keys = keysOf(raw.keys ?? raw.key);
  const filters: Entry["filters"] = [
    {
      keys: raw.selective === true ? keysOf(raw.secondary_keys ?? raw.keysecondary) : [],
      wanted: LOGIC[numberOf(more.selectiveLogic) ?? 0] ?? "any",
    },
    { keys: keysOf(decorators.additional_keys), wanted: "any" },
    { keys: keysOf(decorators.exclude_keys), wanted: "none" },
  ];
  const constant = raw.constant === true || has("activate");
  const chance = more.useProbability === false ? undefined : numberOf(more.probability);
  const when = {
    after: numberOf(decorators.activate_only_after),
    every: numberOf(decorators.activate_only_every),
    greeting: numberOf(decorators.is_greeting),
    chance: chance !== undefined && chance < 100 ? chance : undefined,
  };
  const ownDepth = numberOf(decorators.scan_depth) ?? numberOf(more.scan_depth) ?? bookDepth;
  const entry: Entry = {
    id: `lore:${index + 1}`,
    title: tidyName((textOf(raw.name) || textOf(raw.comment) || keys[0] || String(index + 1)).slice(0, 200)),
    content: text,
    constant,
    keys,
    // Of a constant entry's filters, only the decorators count.
    filters: has("activate") ? [] : filters.slice(constant ? 1 : 0).filter((filter) => filter.keys.length > 0),
    useRegex: raw.use_regex === true,
    caseSensitive: (raw.case_sensitive ?? more.case_sensitive) === true,
    wholeWords: more.match_whole_words !== false,
    scanDepth: has("keep_activate_after_match") ? Number.POSITIVE_INFINITY : Math.max(0, Math.floor(ownDepth)),
    once: has("dont_activate_after_match") && !constant,
    when: has("activate") ? {} : when,
    isFoundByOthers: more.exclude_recursion !== true,
    findsOthers: more.prevent_recursion !== true,
    place: placeOf(raw.position, more.position, decorators),
    order: numberOf(raw.insertion_order ?? raw.order) ?? 0,
    priority: numberOf(raw.priority) ?? 0,
  };
  return [entry];
}

/** Reads a card's `character_book`. Cards come from many programs, so a field of the wrong type counts as absent. */
export function readLorebook(value: unknown): Lorebook {
  const book = recordOf(value);
  // Some programs write 0 for "not set".
  const setting = (key: string): number => Math.max(0, Math.floor(numberOf(book[key]) ?? 0));
  const depth = setting("scan_depth") || DEFAULT_SCAN_DEPTH;
  const entries = isRecord(book.entries) ? Object.values(book.entries) : listOf(book.entries);
  return {
    entries: entries.flatMap((entry, index) => readEntry(recordOf(entry), index, depth)),
    budget: setting("token_budget") || DEFAULT_BUDGET,
    recursive: book.recursive_scanning === true,
  };
}

/** Sent with every request, whatever was said. */
export function isUnconditional({ constant, filters, when }: Entry): boolean {
  return constant && filters.length === 0 && Object.values(when).every((value) => value === undefined);
}
