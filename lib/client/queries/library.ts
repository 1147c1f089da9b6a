import type { ExportFormat } from "@/lib/persona/export/formats";
import { withName } from "@/lib/persona/import/naming";
import type { ImportPreview } from "@/lib/persona/import/types";
import type { PersonaFile, PersonaSummary } from "@/lib/persona/types";
import { api } from "../api";
import { commit, lastPersona, loadChats, useChats } from "../chat/store";
import { download } from "../download";
import { readDraft, writeDraft } from "../drafts";
import { writeLocal } from "../storage/local";
import { getQueryClient } from "./client";
import { personaPath } from "./personas";

export function refreshPersonas(): Promise<void> {
  getQueryClient().removeQueries({ queryKey: ["persona"], type: "inactive" });
  return getQueryClient().invalidateQueries({ queryKey: ["personas"] });
}

export function previewImport(file: File): Promise<ImportPreview<string>> {
  return api(`/api/import/preview?file=${encodeURIComponent(file.name)}`, { body: file });
}

export function addPersona(name: string, source: string): Promise<PersonaSummary> {
  return api("/api/personas", { body: { name, source } });
}

export async function duplicatePersona(id: string, name: string): Promise<void> {
  await api(`${personaPath(id)}/duplicate`, { body: { name } });
  await refreshPersonas();
}

/** The unsaved draft and this browser's chats follow the persona to its new id. */
export async function renamePersona(id: string, name: string): Promise<void> {
  const file = await api<Omit<PersonaFile, "path">>(`${personaPath(id)}/rename`, { body: { name } });
  const draft = readDraft(id);
  if (draft) {
    const source = withName(draft.base.source, file.name);
    const base = { source, version: source === file.source ? file.version : draft.base.version };
    writeDraft(id, undefined);
    writeDraft(file.id, { source: withName(draft.source, file.name), base });
  }
  if (lastPersona() === id) writeLocal("persona", { id: file.id });
  await loadChats();
  const chats = Object.values(useChats.getState().chats).filter(({ personaId }) => personaId === id);
  await Promise.all(chats.map((chat) => commit({ ...chat, personaId: file.id })));
  await refreshPersonas();
}

/** Resolves to the function that undoes it. */
export async function deletePersona(id: string): Promise<() => Promise<void>> {
  const body = await api(personaPath(id), { method: "DELETE" });
  // A later persona with this id must not inherit the draft.
  const draft = readDraft(id);
  writeDraft(id, undefined);
  if (lastPersona() === id) writeLocal("persona", undefined);
  await refreshPersonas();
  return async () => {
    await api(`${personaPath(id)}/undelete`, { body });
    writeDraft(id, draft);
    await refreshPersonas();
  };
}

export async function exportPersona(id: string, format: ExportFormat): Promise<void> {
  const { file, text } = await api<{ file: string; text: string }>(`${personaPath(id)}/export?format=${format}`);
  download(file, text, "application/octet-stream");
}
