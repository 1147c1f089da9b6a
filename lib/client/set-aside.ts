import type { PersonaFile } from "@/lib/persona/types";
import { mergeTexts } from "@/lib/text/merge";
import { editPersona, readDraft, writeDraft } from "./drafts";
import { getQueryClient } from "./queries/client";
import { readLocal, useLocal, writeLocal } from "./storage/local";

/** An unsaved text that was discarded, or that another text took the place of. */
export interface SetAside {
  source: string;
  seenAt: number;
}

/** For each persona. The browser gives all of them, and the drafts, about five million characters. */
const KEPT = { always: 10, atMost: 100, characters: 500_000 };
export const SET_ASIDE_KEY = "set-aside:";

/** Newest first. `id` may be a shelf. */
export function readSetAside(id: string): SetAside[] {
  return readLocal<SetAside[]>(SET_ASIDE_KEY + id) ?? [];
}

export function useSetAside(id: string): SetAside[] {
  return useLocal<SetAside[]>(SET_ASIDE_KEY + id)[0] ?? [];
}

export function writeSetAside(id: string, texts: readonly SetAside[]): void {
  let characters = 0;
  const kept = texts.filter(({ source }, index) => {
    characters += source.length;
    return index < KEPT.always || (index < KEPT.atMost && characters <= KEPT.characters);
  });
  writeLocal(SET_ASIDE_KEY + id, kept.length > 0 ? kept : undefined);
}

function setDraftAside(id: string): void {
  const source = readDraft(id)?.source;
  if (!source?.trim()) return;
  const others = readSetAside(id).filter((old) => old.source !== source);
  writeSetAside(id, [{ source, seenAt: Math.max(Date.now(), (others[0]?.seenAt ?? 0) + 1) }, ...others]);
}

/**
 * The one way in which anything but typing changes the whole text in the editor: the draft that was there is set
 * aside. Returns the way to undo it, which keeps what was typed since.
 */
export function replaceDraft(file: PersonaFile, next: string, rebase = false): () => void {
  const before = readDraft(file.id);
  if (before?.source !== next) setDraftAside(file.id);
  editPersona(file, next, rebase);
  return () => {
    const saved = getQueryClient().getQueryData<PersonaFile>(["persona", file.id]) ?? file;
    const now = readDraft(file.id)?.source ?? saved.source;
    const { text } = mergeTexts(next, now, before?.source ?? file.source, ["editor", "undone"]);
    replaceDraft(saved, text);
    // A conflict with the file is open again, unless the file has been saved in between.
    if (before && saved.version === file.version && text !== saved.source)
      writeDraft(file.id, { source: text, base: before.base });
  };
}

/** A persona's unsaved texts go with it to its new id or shelf. A draft that lay there is set aside. */
export function moveDrafts(from: string, to: string): void {
  const draft = readDraft(from);
  if (draft) {
    setDraftAside(to);
    writeDraft(to, draft);
    writeDraft(from, undefined);
  }
  const texts = readSetAside(from);
  if (texts.length === 0) return;
  writeSetAside(
    to,
    [...texts, ...readSetAside(to)].sort((a, b) => b.seenAt - a.seenAt),
  );
  writeSetAside(from, []);
}

/** For good. */
export function forgetDrafts(id: string): void {
  writeDraft(id, undefined);
  writeSetAside(id, []);
}
