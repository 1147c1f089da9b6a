import type { Block, ListBlock, PlacedBlock, TableBlock } from "./block-types";
import { lexBlocks } from "./lex-blocks";
import { formattedLength } from "./limits";

/** The last items or rows of an open list or table, which later text may still change. */
const OPEN_PARTS = 2;

interface Progress {
  /** The whole lines on which the rest was decided. Text that does not begin with them starts afresh. */
  basis: string;
  finished: Block[];
  /** The finished items or rows of the block that is still open. */
  begun?: ListBlock | TableBlock;
  /** Where lexing resumes, and what must precede that place: an open table's head. */
  offset: number;
  lead: string;
}

const START: Progress = { basis: "", finished: [], offset: 0, lead: "" };

function afterLines(source: string, start: number, count: number): number {
  let place = start;
  for (let line = 0; line < count; line++) place = source.indexOf("\n", place) + 1 || Number.POSITIVE_INFINITY;
  return place;
}

/** A block has surely begun after its first line; with no blank line above, after its second (a table's dashes). */
function hasBegun(source: string, { start }: PlacedBlock): boolean {
  return afterLines(source, start, source.endsWith("\n\n", start) ? 1 : 2) <= source.length;
}

function join(begun: Progress["begun"], rest: Block): Block {
  if (begun?.kind === "list" && rest.kind === "list") return { ...begun, items: [...begun.items, ...rest.items] };
  if (begun?.kind === "table" && rest.kind === "table") return { ...begun, rows: [...begun.rows, ...rest.rows] };
  return rest;
}

/** Where to resume within a block, given the block as just lexed and as joined to its earlier parts. */
function resumeIn(source: string, { block, start }: PlacedBlock, whole: Block): Omit<Progress, "basis" | "finished"> {
  if (block.kind === "list" && whole.kind === "list" && block.items.length >= OPEN_PARTS) {
    const length = block.items.slice(0, -OPEN_PARTS).reduce((sum, item) => sum + item.sourceLength, 0);
    return { begun: { ...whole, items: whole.items.slice(0, -OPEN_PARTS) }, offset: start + length, lead: "" };
  }
  if (block.kind === "table" && whole.kind === "table" && block.rows.length >= OPEN_PARTS) {
    const body = afterLines(source, start, 2);
    const offset = afterLines(source, body, block.rows.length - OPEN_PARTS);
    return { begun: { ...whole, rows: whole.rows.slice(0, -OPEN_PARTS) }, offset, lead: source.slice(start, body) };
  }
  return { offset: start, lead: "" };
}

/**
 * Makes a parser for one growing text. It lexes only the tail, and returns finished blocks, items and rows
 * as the same objects each time, so that React skips them.
 */
export function createBlockStream(): (text: string) => Block[] {
  let progress = START;
  return (input) => {
    const text = input.replace(/\r\n?/g, "\n");
    const formatted = text.slice(0, formattedLength(text));
    if (!formatted.startsWith(progress.basis)) progress = START;
    const { finished, begun, offset, lead } = progress;
    const source = lead + formatted.slice(offset);
    const placed = lexBlocks(source);
    const tail = placed.map(({ block }, index) => (index === 0 ? join(begun, block) : block));

    const open = placed.findLastIndex((block) => hasBegun(source, block));
    const [openPlace, openBlock] = [placed[open], tail[open]];
    const resume = openPlace && openBlock && resumeIn(source, openPlace, openBlock);
    if (resume && resume.offset > lead.length) {
      progress = {
        ...resume,
        basis: formatted.slice(0, formatted.lastIndexOf("\n") + 1),
        finished: [...finished, ...tail.slice(0, open)],
        offset: offset + resume.offset - lead.length,
      };
    }
    if (formatted.length < text.length) tail.push({ kind: "plain", text: text.slice(formatted.length) });
    return [...finished, ...tail];
  };
}
