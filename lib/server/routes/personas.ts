import { z } from "zod";
import { readJson } from "@/lib/http/body";
import { type StoredPersona, summarise } from "@/lib/persona/library";
import type { PersonaFile } from "@/lib/persona/types";
import type { Route } from "../route";

const saveSchema = z.object({ source: z.string(), version: z.string().nullish() });

function toFile(persona: StoredPersona): PersonaFile {
  return { ...summarise(persona), source: persona.source, version: persona.version, path: persona.path };
}

export const personaRoutes: Route[] = [
  { method: "GET", path: "/api/personas", access: "owner", handle: ({ app, locale }) => app.personas.list(locale) },
  {
    method: "GET",
    path: "/api/personas/:id",
    access: "owner",
    handle: ({ app, param }) => toFile(app.personas.read(param("id"))),
  },
  {
    method: "PUT",
    path: "/api/personas/:id",
    access: "owner",
    async handle({ app, request, param }) {
      const { source, version } = await readJson(request, saveSchema);
      return toFile(app.personas.save(param("id"), source, version));
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/restore",
    access: "owner",
    handle: ({ app, param }) => toFile(app.personas.restore(param("id"))),
  },
];
