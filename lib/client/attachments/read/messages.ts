import type { Attachment } from "@/lib/chat/attachment-types";
import type { ErrorCode } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";

export interface Reading {
  attachment: Attachment;
  /** What was read only in part. */
  note?: Bilingual;
}

/** What a reader makes of a document. */
export interface Extracted {
  text: string;
  pageStarts?: number[];
  note?: Bilingual;
}

/** The worker says that it has started, and then one of the others. */
export type WorkerMessage =
  | { type: "started" }
  | { type: "read"; reading: Reading }
  | { type: "refused"; code: ErrorCode; status: number; text: Bilingual }
  | { type: "offline" };

/** A part of the reader could not be fetched, which is no fault of the file. */
export class DownloadFailed extends Error {}

/** Gives one of Adobe's tables from codes to characters, which a CJK font that is not in its PDF needs. */
export type LoadCMap = (name: string) => Promise<Uint8Array>;
