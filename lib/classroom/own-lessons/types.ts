import type { Locale } from "@/lib/text/locale";

/** Of a new lesson or plan. */
export const MAX_TITLE = 120;

export interface LessonFile {
  source: string;
  version: string;
}

/** A lesson's files as they are, faults and all. With neither, there is no such lesson. */
export interface LessonFiles extends Partial<Record<Locale, LessonFile>> {
  /** Why a file that is there could not be read as text. */
  unreadable?: string;
}

export interface Trashed {
  receipt: string;
  kind: "lesson" | "plan";
  id: string;
  title: string;
  /** Their names in the folder. */
  files: string[];
  deletedAt: number;
}
