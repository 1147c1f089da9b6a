import type { TokenizerExtension } from "marked";

const MARK = /\[\^([\p{L}\p{N}][\p{L}\p{N}_.:-]{0,39})\]/u.source;
const REFERENCE = new RegExp(`^${MARK}(?!\\((?:https?|mailto):)`, "u");
/** A note runs on over lines that begin with a letter, and over indented ones, also after a blank line. */
const NOTE = new RegExp(`^ {0,3}${MARK}[:：] *(.*(?:\\n\\p{L}.*|(?:\\n[ \\t]*)*\\n(?: {2}|\\t)[ \\t]*\\S.*)*)`, "u");
export const NOTE_LINE = new RegExp(`\\n {0,3}${MARK}[:：]`, "u");
const NOTE_OR_PARAGRAPH = new RegExp(`\\n(?:${MARK}[:：]|\\n[^\\s\\d*+-])`, "u");
const NOTE_OR_BLANK_LINE = new RegExp(`${NOTE_LINE.source}|\\n[ \\t]*\\n`, "u");
const CODE_OR_MARK = new RegExp(`(\`{3,}|~{3,})[\\s\\S]*?(?:\\1|$)|\`[^\`\\n]*\`|${MARK}`, "gu");
const NOTE_LABELS = new RegExp(`^ {0,3}${MARK}[:：]`, "gmu");

export interface NoteNumber {
  number: number;
  isMentioned: boolean;
}

export const footnoteReference: TokenizerExtension = {
  name: "footnoteReference",
  level: "inline",
  tokenizer(source) {
    const [raw, label] = REFERENCE.exec(source) ?? [];
    return raw && label ? { type: "footnoteReference", raw, label: label.toLowerCase() } : undefined;
  },
};

/** The note that `source` starts with. Its text is without the indent of its later lines. */
export function readNote(source: string): { raw: string; label: string; text: string } | undefined {
  const [whole, label, body = ""] = NOTE.exec(source) ?? [];
  if (!whole || !label) return undefined;
  // An indented note of its own ends this one.
  const cut = body.length - (NOTE_LINE.exec(body)?.index ?? body.length);
  const text = body.slice(0, body.length - cut).replace(/\n(?: {1,4}|\t)/g, "\n");
  return { raw: whole.slice(0, whole.length - cut), label: label.toLowerCase(), text };
}

/** Where a note interrupts the paragraph that `source` is the rest of. */
export function noteStart(source: string): number | undefined {
  const next = NOTE_OR_BLANK_LINE.exec(source);
  return next?.[1] ? next.index + 1 : undefined;
}

/** Cuts `source` for a list, a quote or a table, which would take a note directly below for more of its own text. */
export function beforeNote(source: string): string {
  const next = NOTE_OR_PARAGRAPH.exec(source);
  return next?.[1] ? source.slice(0, next.index) : source;
}

/**
 * Each label with its number, in the order of first mention. A label that is a number keeps it, since the text may
 * say "see note 3". While the text grows its notes are still to come, so every mention counts.
 */
export function numberNotes(text: string, defined: readonly string[], growing: boolean): [string, NoteNumber][] {
  if (!growing && defined.length === 0) return [];
  const marks = Array.from(text.replace(NOTE_LABELS, "").matchAll(CODE_OR_MARK));
  const mentioned = new Set(marks.flatMap((match) => match[2]?.toLowerCase() ?? []));
  const known = new Set(defined);
  const taken = new Set<number>();
  let highest = 0;
  return [...new Set([...mentioned, ...defined])]
    .filter((label) => growing || known.has(label))
    .map((label) => {
      const number = /^\d{1,6}$/.test(label) && !taken.has(Number(label)) ? Number(label) : highest + 1;
      taken.add(number);
      highest = Math.max(highest, number);
      return [label, { number, isMentioned: mentioned.has(label) }];
    });
}
