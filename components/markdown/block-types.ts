import type { Tokens } from "marked";
import type { Formula } from "./math-syntax";

export interface Item {
  /** As written, in a numbered list. */
  number: number;
  checked?: boolean;
  blocks: Block[];
  sourceLength: number;
}
export interface ListBlock {
  kind: "list";
  /** The first number, or none for bullets. */
  start?: number;
  items: Item[];
}
export interface TableBlock {
  kind: "table";
  align: Tokens.Table["align"];
  header: string[];
  rows: string[][];
}
/** The opening tag of a `<details>`, with its summary. */
export interface DetailsBlock {
  kind: "details";
  title: string;
  unfolded: boolean;
  text: string;
}
export interface NoteBlock {
  kind: "note";
  label: string;
  blocks: Block[];
}

/** Inline text stays source here. It is lexed where it is drawn, and only when it has changed. */
export type Block =
  | ListBlock
  | TableBlock
  | DetailsBlock
  | NoteBlock
  | { kind: "detailsEnd"; text: string }
  | { kind: "paragraph"; text: string }
  | { kind: "heading"; depth: number; text: string }
  | { kind: "code"; info: string; text: string }
  | { kind: "math"; formula: Formula; closed: boolean }
  | { kind: "quote"; blocks: Block[] }
  | { kind: "definition"; label: string; href: string; text: string }
  | { kind: "plain"; text: string }
  | { kind: "rule" };

export interface PlacedBlock {
  block: Block;
  start: number;
}
