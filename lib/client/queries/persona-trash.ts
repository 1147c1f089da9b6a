import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { isShelf, shelfOf } from "@/lib/persona/shelves";
import type { DeletedPersona, PersonaFile } from "@/lib/persona/types";
import { api } from "../api";
import { DRAFT_KEY, readDraft, writeDraft } from "../drafts";
import { forgetDrafts, readSetAside, replaceDraft, SET_ASIDE_KEY, writeSetAside } from "../set-aside";
import { localKeys, subscribeLocal } from "../storage/local";
import { duplicatePersona, refreshPersonas } from "./library";
import { personaPath } from "./personas";

/** An unsaved text that is in no editor. Without `seenAt`, it was the draft of a persona that has gone. */
export interface LooseText {
  /** An id, or a shelf. */
  owner: string;
  source: string;
  seenAt?: number;
}

export function useDeletedPersonas(): UseQueryResult<DeletedPersona[]> {
  return useQuery({ queryKey: ["personas", "trash"], queryFn: () => api("/api/persona-trash"), gcTime: 0 });
}

export async function purgePersonas(personas: readonly DeletedPersona[]): Promise<void> {
  await api("/api/persona-trash/purge", { body: { receipts: personas.map(({ receipt }) => receipt) } });
  for (const { id, receipt } of personas) forgetDrafts(shelfOf(id, receipt));
  await refreshPersonas();
}

const ownersUnder = (prefix: string): string[] => localKeys(prefix).map((key) => key.slice(prefix.length));

function looseTexts(liveIds: readonly string[]): LooseText[] {
  const orphans = ownersUnder(DRAFT_KEY).filter((owner) => !liveIds.includes(owner));
  const setAside = ownersUnder(SET_ASIDE_KEY).flatMap((owner) =>
    readSetAside(owner).map((text) => ({ owner, ...text })),
  );
  return [
    ...orphans.map((owner) => ({ owner, source: readDraft(owner)?.source ?? "" })),
    ...setAside.sort((a, b) => b.seenAt - a.seenAt),
  ];
}

export function useLooseTexts(liveIds: readonly string[]): LooseText[] {
  // The list is made anew for each look, so a short stand-in tells React whether it has changed.
  const outline = (): string =>
    looseTexts(liveIds)
      .map(({ owner, seenAt }) => `${owner}@${seenAt}`)
      .join();
  return useSyncExternalStore(subscribeLocal, outline, () => "") ? looseTexts(liveIds) : [];
}

export function idOfOwner({ owner }: LooseText): string {
  return isShelf(owner) ? (owner.split("/")[1] ?? "") : owner;
}

export function forgetText({ owner, seenAt }: LooseText): void {
  if (seenAt === undefined) writeDraft(owner, undefined);
  else
    writeSetAside(
      owner,
      readSetAside(owner).filter((text) => text.seenAt !== seenAt),
    );
}

/** It becomes its persona's draft, and the draft that was there takes its place here. */
export async function restoreText(text: LooseText): Promise<void> {
  const file = await api<PersonaFile>(personaPath(text.owner));
  replaceDraft(file, text.source);
  forgetText(text);
}

/** For a text whose persona has gone. Resolves to the new id. */
export async function saveTextAsPersona(text: LooseText, name: string): Promise<string> {
  const { id } = await duplicatePersona(idOfOwner(text), name, text.source);
  forgetText(text);
  return id;
}
