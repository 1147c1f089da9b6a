import vm from "node:vm";
import type { KeyStyle } from "./lorebook";

/** Of the newest text. */
export const MAX_SCANNED = 50_000;
export const MAX_PATTERN_LENGTH = 1000;

/**
 * Only Latin letters and digits make words. Chinese has no spaces, and Korean or Russian join endings to a stem, so
 * there a key matches anywhere. With the edges marked, a search for a whole word is a plain search.
 */
const WORD = /[\p{Script=Latin}\d][\p{Script=Latin}\p{M}\d]*/gu;
const [OPEN, CLOSE] = ["\u0002", "\u0003"];

function normalise(text: string, { caseSensitive, wholeWords }: KeyStyle): string {
  const plain = text.normalize("NFKC").replaceAll("’", "'").replace(/\s+/g, " ");
  const cased = caseSensitive ? plain : plain.toLowerCase();
  return wholeWords ? cased.replace(WORD, `${OPEN}$&${CLOSE}`) : cased;
}

/** Texts in order, such as a chat's messages, made ready once for many searches. */
export class Scanned {
  private readonly texts: string[] = [];
  private readonly forms = new Map<string, { text: string; starts: number[] }>();

  constructor(texts: readonly string[]) {
    let room = MAX_SCANNED;
    for (const text of texts.toReversed()) {
      if (room <= 0) break;
      this.texts.push(text.slice(-room));
      room -= text.length + 1;
    }
    this.texts.reverse();
  }

  /** The newest `depth` texts, less the newest `skip`. Without a style, as they were written. */
  window(depth: number, skip: number, style?: KeyStyle): string {
    const name = style ? `${style.caseSensitive} ${style.wholeWords}` : "";
    let form = this.forms.get(name);
    if (!form) {
      const texts = style ? this.texts.map((text) => normalise(text, style)) : this.texts;
      const starts = [0];
      for (const { length } of texts) starts.push((starts.at(-1) ?? 0) + length + 1);
      form = { text: texts.join("\n"), starts };
      this.forms.set(name, form);
    }
    const { text, starts } = form;
    const startOf = (back: number): number => starts[Math.max(0, this.texts.length - back)] ?? 0;
    return text.slice(startOf(depth), startOf(skip));
  }
}

/** A word of three letters or more also matches with a plural's ending. */
function hasWord(text: string, key: string): boolean {
  if (!key.endsWith(CLOSE) || key.length - key.lastIndexOf(OPEN) < 5) return text.includes(key);
  const stem = key.slice(0, -1);
  return text.includes(stem) && ["", "s", "es"].some((ending) => text.includes(stem + ending + CLOSE));
}

let sandbox: vm.Context | undefined;
const search = new vm.Script("pattern.test(text)");

/** Looks for keys until its time is up, since a card's patterns and a chat's text are anybody's. */
export class KeyFinder {
  /** Patterns that are not valid, and keys that ran out of time. */
  readonly invalid = new Set<string>();
  readonly slow = new Set<string>();
  private readonly deadline: number;

  constructor(limitMs: number) {
    this.deadline = performance.now() + limitMs;
  }

  has(key: string, style: KeyStyle, scanned: Scanned, depth: number, skip = 0): boolean {
    if (performance.now() > this.deadline) this.slow.add(key);
    if (this.slow.has(key) || !key.trim()) return false;
    const [, source, flags = ""] = /^\/(.+)\/([dgimsuvy]*)$/s.exec(key) ?? [];
    if (source) {
      const found = this.test(key, source, flags.replace(/[gy]/g, ""), scanned.window(depth, skip));
      if (found === undefined) this.invalid.add(key);
      return found ?? false;
    }
    if (hasWord(scanned.window(depth, skip, style), normalise(key, style))) return true;
    // SillyTavern sets `use_regex` on every entry, so "C++" and "Mr. Li" are still words.
    if (!style.useRegex || !/[\\^$.*+?()[\]{}|]/.test(key)) return false;
    return this.test(key, key, style.caseSensitive ? "" : "i", scanned.window(depth, skip)) ?? false;
  }

  /** Undefined for a pattern that is not valid. A script's time limit is the one thing that can interrupt one. */
  private test(key: string, source: string, flags: string, text: string): boolean | undefined {
    if (source.length > MAX_PATTERN_LENGTH) return undefined;
    try {
      sandbox = Object.assign(sandbox ?? vm.createContext(), { pattern: new RegExp(source, flags), text });
    } catch {
      return undefined;
    }
    try {
      // Half of what is left, so that one bad pattern does not starve the other keys.
      const timeout = Math.max(1, Math.ceil((this.deadline - performance.now()) / 2));
      return search.runInContext(sandbox, { timeout }) === true;
    } catch {
      this.slow.add(key);
      return false;
    }
  }
}
