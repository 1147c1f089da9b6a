import { z } from "zod";
import { moveMemories } from "@/lib/agent/memory/store";
import { readBytes, readJson, validate } from "@/lib/http/body";
import { EXPORT_FORMATS } from "@/lib/persona/export/formats";
import { readMarkdown } from "@/lib/persona/import/markdown";
import { MAX_NAME_LENGTH, tidyName, withName } from "@/lib/persona/import/naming";
import { readImport, toCandidate } from "@/lib/persona/import/read";
import { type ImportPreview, MAX_IMPORT_BYTES } from "@/lib/persona/import/types";
import { personaFile, summarise } from "@/lib/persona/library";
import { normaliseText } from "@/lib/text/decode";
import { type Bilingual, inLocale } from "@/lib/text/locale";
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
const exportSchema = z.object({ format: z.enum(["soul", "card", "modelfile"]) });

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
      return summarise(await app.personas.add(name, candidate.source));
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/duplicate",
    access: "owner",
    async handle({ app, request, param }) {
      const { name } = await readJson(request, named);
      return summarise(await app.personas.add(name, withName(app.personas.load(param("id")).source, name)));
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/rename",
    access: "owner",
    async handle({ app, request, param }) {
      const { name } = await readJson(request, named);
      const persona = await app.personas.rename(param("id"), name);
      await app.versions.copy(param("id"), persona.id);
      await moveMemories(app.db, param("id"), persona.id);
      return { ...summarise(persona), source: persona.source, version: persona.version };
    },
  },
  {
    method: "DELETE",
    path: "/api/personas/:id",
    access: "owner",
    handle: ({ app: { workspace }, param }) =>
      workspace.exclusively(() => ({ receipt: workspace.remove(personaFile(param("id"))) })),
  },
  {
    method: "POST",
    path: "/api/personas/:id/undelete",
    access: "owner",
    async handle({ app, request, param }) {
      const { receipt } = await readJson(request, z.object({ receipt: z.string() }));
      await app.workspace.exclusively(() => app.workspace.undoRemove(personaFile(param("id")), receipt));
    },
  },
  {
    method: "GET",
    path: "/api/personas/:id/export",
    access: "owner",
    handle({ app, url, param }) {
      const { suffix, write } = EXPORT_FORMATS[validate(exportSchema, Object.fromEntries(url.searchParams)).format];
      const persona = app.personas.load(param("id"));
      return { file: `${persona.id}.${suffix}`.replace(/^soul\.SOUL/, "SOUL"), text: write(persona, persona.name) };
    },
  },
];
