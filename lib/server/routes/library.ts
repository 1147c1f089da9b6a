import { z } from "zod";
import { readNamed } from "@/lib/agent/pinned";
import { readBytes, readJson, validate } from "@/lib/http/body";
import { EXPORT_FORMATS } from "@/lib/persona/export/formats";
import { readMarkdown } from "@/lib/persona/import/markdown";
import { MAX_NAME_LENGTH, tidyName, withName } from "@/lib/persona/import/naming";
import { readImport, toCandidate } from "@/lib/persona/import/read";
import { type ImportPreview, MAX_IMPORT_BYTES } from "@/lib/persona/import/types";
import { personaFile, summarise } from "@/lib/persona/library";
import { deletePersona, emptyTrash, listDeleted, renamePersona, undeletePersona } from "@/lib/persona/lifecycle";
import { readMoves } from "@/lib/persona/moves";
import { refusalOf } from "@/lib/persona/persona";
import type { PersonaSummary } from "@/lib/persona/types";
import { erasingLeftovers } from "@/lib/publish/erasing";
import { isText, normaliseText } from "@/lib/text/decode";
import { type Bilingual, inLocale } from "@/lib/text/locale";
import type { App } from "../app";
import type { Route } from "../route";

const named = z.object({
  name: z
    .string()
    .trim()
    .min(1)
    .max(MAX_NAME_LENGTH * 2)
    .transform(tidyName),
});
const createSchema = named.extend({ source: z.string() });
/** `source` is an unsaved text to copy in place of the file. */
const duplicateSchema = named.extend({
  source: z.string().refine(isText, "remove the control characters").optional(),
  once: z.boolean().optional(),
});
const undeleteSchema = z.object({ receipt: z.string(), beside: z.boolean().optional() });
const emptySchema = z.object({ receipts: z.array(z.string()) });
const exportSchema = z.object({ format: z.enum(["soul", "card", "modelfile"]) });

async function add({ personas, versions }: App, name: string, source: string, once?: boolean): Promise<PersonaSummary> {
  const added = await personas.add(name, source, once);
  // What an earlier persona left under this id is out of the way before the new one is used.
  await versions.settled();
  return summarise(added);
}

export const libraryRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/import/preview",
    access: "owner",
    async handle({ request, url, locale }): Promise<ImportPreview<string>> {
      const preview = readImport(await readBytes(request, MAX_IMPORT_BYTES), url.searchParams.get("file") ?? "");
      const worded = (notes: Bilingual[]): string[] => notes.map((note) => inLocale(note, locale));
      const personas = preview.personas.map((persona) => ({ ...persona, leftOut: worded(persona.leftOut) }));
      return { format: preview.format, personas, leftOut: worded(preview.leftOut) };
    },
  },
  {
    method: "POST",
    path: "/api/personas",
    access: "owner",
    async handle({ app, request }) {
      const { name, source } = await readJson(request, createSchema);
      // Checked again, since nothing proves that this text came from a preview.
      const candidate = toCandidate({ ...readMarkdown(normaliseText(source)), name }, "");
      return add(app, name, candidate.source);
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/duplicate",
    access: "owner",
    async handle({ app, request, param }) {
      const { name, source, once } = await readJson(request, duplicateSchema);
      const text = source ?? (await readNamed(app, param("id"))).source;
      return add(app, name, withName(normaliseText(text), name), once);
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/rename",
    access: "owner",
    async handle({ app, request, param }) {
      const { name } = await readJson(request, named);
      const persona = await renamePersona(app, param("id"), name);
      return { ...summarise(persona), source: persona.source, version: persona.version };
    },
  },
  {
    method: "DELETE",
    path: "/api/personas/:id",
    access: "owner",
    async handle({ app, param }) {
      const receipt = await deletePersona(app, param("id"));
      await app.publisher.changed();
      return { receipt };
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/undelete",
    access: "owner",
    async handle({ app, request, param }) {
      return undeletePersona(app, param("id"), await readJson(request, undeleteSchema));
    },
  },
  { method: "GET", path: "/api/persona-trash", access: "owner", handle: ({ app }) => listDeleted(app) },
  {
    method: "POST",
    path: "/api/persona-trash/purge",
    access: "owner",
    async handle({ app, request }) {
      const { receipts } = await readJson(request, emptySchema);
      await erasingLeftovers(app.publisher, () => emptyTrash(app, receipts));
    },
  },
  { method: "GET", path: "/api/persona-moves", access: "owner", handle: ({ app }) => readMoves(app.workspace) },
  {
    method: "GET",
    path: "/api/personas/:id/export",
    access: "owner",
    async handle({ app, url, param }) {
      const { format } = validate(exportSchema, Object.fromEntries(url.searchParams));
      const { suffix, write } = EXPORT_FORMATS[format];
      const persona = await readNamed(app, param("id"));
      // SOUL.md is the file itself, and holds nothing back.
      const refusal = format !== "soul" && refusalOf(persona, personaFile(persona.id));
      if (refusal) throw refusal;
      return { file: `${persona.id}.${suffix}`.replace(/^soul\.SOUL/, "SOUL"), text: write(persona, persona.name) };
    },
  },
];
