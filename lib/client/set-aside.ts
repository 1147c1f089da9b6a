import { editPersona, readDraft } from "@/lib/client/drafts";
import { getQueryClient } from "@/lib/client/queries/client";
import { readLocal, useLocal, writeLocal } from "@/lib/client/storage/local";
import type { PersonaFile } from "@/lib/persona/types";

/** An unsaved text that a restored version or a model's draft took the place of. */
export interface SetAside {
  source: string;
  seenAt: number;
}

const MAX_SET_ASIDE = 10;
const keyOf = (id: string): string => `set-aside:${id}`;

export function useSetAside(id: string): SetAside[] {
  return useLocal<SetAside[]>(keyOf(id))[0] ?? [];
}

/** Puts another text in the editor, and keeps the draft that was there in the history. Returns the way to undo it. */
export function replaceDraft(file: PersonaFile, next: string): () => void {
  const source = readDraft(file.id)?.source;
  if (source?.trim() && source !== next) {
    const others = readLocal<SetAside[]>(keyOf(file.id))?.filter((old) => old.source !== source) ?? [];
    writeLocal(keyOf(file.id), [{ source, seenAt: Date.now() }, ...others].slice(0, MAX_SET_ASIDE));
  }
  editPersona(file, next);
  return () => {
    // The file may have been saved in between.
    const current = getQueryClient().getQueryData<PersonaFile>(["persona", file.id]);
    replaceDraft(current ?? file, source ?? file.source);
  };
}
