import { z } from "zod";
import { readNamed } from "@/lib/agent/pinned";
import { withPublished } from "@/lib/agent/published-list";
import { requireNotEnded } from "@/lib/classroom/ended";
import { requirePersonaSize } from "@/lib/classroom/student-workspace";
import { seatOf } from "@/lib/classroom/students";
import { readJson } from "@/lib/http/body";
import { type StoredPersona, summarise } from "@/lib/persona/library";
import type { NamedFile } from "@/lib/persona/reference";
import type { PersonaFile } from "@/lib/persona/types";
import { isText } from "@/lib/text/decode";
import type { Route } from "../route";

const saveSchema = z.object({
  source: z.string().refine(isText, "remove the control characters"),
  version: z.string().nullish(),
});

function toFile(persona: StoredPersona): PersonaFile {
  return { ...summarise(persona), source: persona.source, version: persona.version, path: persona.path };
}

export const personaRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/personas",
    access: "member",
    handle: async ({ app, locale }) => withPublished(app, await app.personas.list(locale)),
  },
  {
    method: "GET",
    path: "/api/personas/:id",
    access: "member",
    async handle({ app, param }): Promise<NamedFile> {
      const persona = await readNamed(app, param("id"), "read");
      // It keeps the name that was asked for, so that a client which saves it back is refused.
      return { ...toFile(persona), ...(persona.pinned && { id: param("id"), of: persona.id }) };
    },
  },
  {
    method: "PUT",
    path: "/api/personas/:id",
    access: "member",
    async handle({ app, request, actor, param }) {
      const { source, version } = await readJson(request, saveSchema);
      requirePersonaSize(actor, source);
      if (actor.role === "student") requireNotEnded((await seatOf(app.db, actor.id)).room);
      const saved = await app.personas.save(param("id"), source, version);
      await app.workspace.flush();
      // What an earlier persona left under this id is out of the way before the new one is used.
      if (!version) await app.versions.settled();
      return toFile(saved);
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/restore",
    access: "owner",
    handle: async ({ app, param }) => toFile(await app.personas.restore(param("id"))),
  },
];
