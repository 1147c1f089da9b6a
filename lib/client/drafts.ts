import type { PersonaFile } from "@/lib/persona/types";
import { readLocal, useLocal, writeLocal } from "./storage/local";

/** An unsaved edit of one persona, with the saved text that it began from. */
export interface Draft {
  source: string;
  base: Pick<PersonaFile, "source" | "version">;
}

export const DRAFT_KEY = "draft:";
const keyOf = (personaId: string | null): string => DRAFT_KEY + (personaId ?? "");

export function readDraft(personaId: string | null): Draft | undefined {
  return readLocal<Draft>(keyOf(personaId));
}

export function useDraft(personaId: string | null): Draft | undefined {
  return useLocal<Draft>(keyOf(personaId))[0];
}

export function writeDraft(personaId: string, draft: Draft | undefined): void {
  writeLocal(keyOf(personaId), draft);
}

/** Text that equals the file is no draft. `rebase` says that the text has taken the file's changes in. */
export function editPersona(file: PersonaFile, source: string, rebase = false): void {
  const base = (!rebase && readDraft(file.id)?.base) || { source: file.source, version: file.version };
  writeDraft(file.id, source === file.source ? undefined : { source, base });
}
