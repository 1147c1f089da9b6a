import type { TableBlock } from "./block-types";

/** In characters. Longer text wraps between words, and only a longer word is broken. */
const WIDEST_TEXT = 20;
const WIDEST_WORD = 40;
const NARROWEST = 8;
/** Widths grow in steps, since each change lays out the whole table. */
const STEP = 4;
const CHARACTER_EM = 0.6;
const PADDING_EM = 1.5;

const UNSEEN = /\]\([^)]*\)|[*`[]/g;
/** Twice as wide as a letter, and a line may break after each. */
const WIDE = /[\u2e80-\ud7af\uff00-\uff60]/g;

function charactersFor(cell: string): number {
  const text = cell.replace(UNSEEN, "").replace(WIDE, "x ");
  const word = Math.max(...text.split(" ").map(({ length }) => length));
  return Math.max(Math.min(text.length, WIDEST_TEXT), Math.min(word, WIDEST_WORD));
}

const measured = new WeakMap<string[], number[]>();

/** In em, judged from the text alone, so that a table looks the same however it arrived. */
export function columnWidths({ header, rows }: TableBlock): number[] {
  const widest = header.map(() => NARROWEST);
  for (const row of [header, ...rows]) {
    const needs = measured.get(row) ?? row.map(charactersFor);
    measured.set(row, needs);
    needs.forEach((need, column) => {
      widest[column] = Math.max(widest[column] ?? 0, need);
    });
  }
  return widest.map((need) => Number((Math.ceil(need / STEP) * STEP * CHARACTER_EM + PADDING_EM).toFixed(1)));
}
