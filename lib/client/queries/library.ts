import type { ExportFormat } from "@/lib/persona/export/formats";
import type { ImportPreview } from "@/lib/persona/import/types";
import { shelfOf } from "@/lib/persona/shelves";
import type { PersonaFile, PersonaSummary } from "@/lib/persona/types";
import { api } from "../api";
import { download } from "../download";
import { readDraft } from "../drafts";
import { renameDraft } from "../persona-moves";
import { moveDrafts, readSetAside } from "../set-aside";
import { getQueryClient } from "./client";
import { followMoves } from "./persona-moves";
import { personaPath } from "./personas";

export async function refreshPersonas(): Promise<void> {
  getQueryClient().removeQueries({ queryKey: ["persona"], type: "inactive" });
  await followMoves();
  await getQueryClient().invalidateQueries({ queryKey: ["personas"] });
}

/** Drafts that an earlier persona left under the new id go to the trash. */
async function create(path: string, body: object): Promise<PersonaSummary> {
  const persona = await api<PersonaSummary>(path, { body });
  // That one may have been renamed elsewhere, and then they go with it.
  if (readDraft(persona.id) || readSetAside(persona.id).length > 0) await followMoves();
  moveDrafts(persona.id, shelfOf(persona.id, String(Date.now())));
  return persona;
}

export function previewImport(file: File): Promise<ImportPreview<string>> {
  return api(`/api/import/preview?file=${encodeURIComponent(file.name)}`, { body: file });
}

export function addPersona(name: string, source: string): Promise<PersonaSummary> {
  return create("/api/personas", { name, source });
}

/** `source` is an unsaved text to copy in place of the file. */
export async function duplicatePersona(id: string, name: string, source?: string): Promise<PersonaSummary> {
  const copy = await create(`${personaPath(id)}/duplicate`, { name, source, once: true });
  await refreshPersonas();
  return copy;
}

export async function renamePersona(id: string, name: string): Promise<void> {
  const file = await api<Omit<PersonaFile, "path">>(`${personaPath(id)}/rename`, { body: { name } });
  await refreshPersonas();
  // Where the id stayed, no move tells of it.
  renameDraft(file);
}

/** Resolves to the receipt that brings it back. */
export async function deletePersona(id: string): Promise<string> {
  const { receipt } = await api<{ receipt: string }>(personaPath(id), { method: "DELETE" });
  await refreshPersonas();
  return receipt;
}

/** Resolves to its id, which is a new one if the old has been taken. */
export async function undeletePersona(id: string, receipt: string): Promise<string> {
  const body = { receipt, beside: true };
  return (await api<{ id: string }>(`${personaPath(id)}/undelete`, { body }).finally(refreshPersonas)).id;
}

export async function exportPersona(id: string, format: ExportFormat): Promise<void> {
  const { file, text } = await api<{ file: string; text: string }>(`${personaPath(id)}/export?format=${format}`);
  download(file, text, "application/octet-stream");
}
