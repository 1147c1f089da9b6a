import type { Bilingual } from "@/lib/text/locale";

export const MAX_IMPORT_BYTES = 16 * 1024 * 1024;
export const MAX_PERSONAS = 5000;
/** Of a file that is not JSON. Its readers split it into lines, and millions of them cost far more than the file. */
export const MAX_IMPORT_LINES = 200_000;

export type ImportFormat = "markdown" | "card" | "lobechat" | "nextchat" | "modelfile" | "csv";

export interface Exchange {
  user: string;
  assistant: string;
}

/** What a format's reader found, before its front matter is checked. */
export interface Found {
  /** Empty when the format has none; the file's name then stands in. */
  name: string;
  body: string;
  front: Record<string, unknown>;
  leftOut: Bilingual[];
  /** Where a card says that its picture is: a `data:` URL, or a place in its own file. */
  icon?: string;
}

export interface Candidate<Note = Bilingual> {
  name: string;
  /** The persona file that would be written. */
  source: string;
  leftOut: Note[];
}

export interface ImportPreview<Note = Bilingual> {
  format: ImportFormat;
  personas: Candidate<Note>[];
  /** Of the file as a whole. */
  leftOut: Note[];
}
