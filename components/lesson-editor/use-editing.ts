import { useEffect, useRef } from "react";
import type { LessonFile } from "@/lib/classroom/own-lessons/types";
import { saveLessonFile } from "@/lib/client/queries/lesson-files";
import type { Locale } from "@/lib/text/locale";
import { fileName, keepEarlier, type LessonDraft, readLessonDraft, useLessonDraft, writeLessonDraft } from "./drafts";

export interface Editing {
  name: string;
  file: LessonFile | undefined;
  draft: LessonDraft | undefined;
  /** What the editor holds. */
  source: string;
  /** The draft and the file have both moved on. */
  isConflict: boolean;
  type(source: string): void;
  /** Puts another text, or with none the file's, in the editor, and keeps the draft that was there. Returns the undo. */
  replace(source: string | undefined): () => void;
  save(): Promise<void>;
}

/** One file of a lesson, with its draft. */
export function useEditing(id: string, language: Locale, file: LessonFile | undefined): Editing {
  const name = fileName(id, language);
  const stored = useLessonDraft(name);
  const isSaving = useRef(false);
  // As when a save's answer was lost on its way.
  const isSpent = stored !== undefined && stored.source === file?.source;
  const isOnFile = stored?.base?.version === file?.version;
  const isJustRead = useRef(true);
  useEffect(() => {
    // Between polls, this tab's file may be an old text that another tab has just put back.
    if (isSpent && (isOnFile || isJustRead.current)) writeLessonDraft(name, undefined);
    isJustRead.current = false;
  }, [isSpent, isOnFile, name]);
  const draft = isSpent ? undefined : stored;

  return {
    name,
    file,
    draft,
    source: draft?.source ?? file?.source ?? "",
    isConflict: Boolean(draft && file && !isOnFile),
    type: (source) => writeLessonDraft(name, { source, base: draft ? (readLessonDraft(name) ?? draft).base : file }),
    replace(source) {
      const put = (next: LessonDraft | undefined): void => {
        keepEarlier(name, readLessonDraft(name)?.source);
        writeLessonDraft(name, next);
      };
      const before = readLessonDraft(name);
      put(source === undefined ? undefined : { source, base: file });
      return () => put(before);
    },
    async save() {
      const sent = readLessonDraft(name);
      if (!sent || isSaving.current) return;
      isSaving.current = true;
      try {
        const version = (file && sent.base?.version) ?? null;
        const saved = await saveLessonFile(id, { language, source: sent.source, version });
        keepEarlier(name, file?.source);
        // What was typed while the save was on its way stays a draft. One that equals the file is cleared above.
        const typed = readLessonDraft(name)?.source;
        if (typed !== undefined)
          writeLessonDraft(name, { source: typed === sent.source ? saved.source : typed, base: saved });
      } finally {
        isSaving.current = false;
      }
    },
  };
}
