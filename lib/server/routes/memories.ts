import { z } from "zod";
import { newContext } from "@/lib/agent/context";
import { type TurnInput, turnRequestSchema } from "@/lib/agent/input";
import { MemoryStore } from "@/lib/agent/memory/store";
import type { MemoryList } from "@/lib/agent/memory/types";
import { resolvePersona } from "@/lib/agent/persona";
import { permissionFor } from "@/lib/agent/toolbox";
import { memory } from "@/lib/agent/tools/memory";
import { readJson } from "@/lib/http/body";
import type { Route, RouteContext } from "../route";

const editSchema = z.object({ text: z.string() });
const addSchema = editSchema.extend({
  createdAt: z.int().min(0).max(8e15).optional(),
  source: turnRequestSchema.shape.source,
});

function storeFor({ app, actor, param }: RouteContext): MemoryStore {
  // Refuses an id that names no persona.
  app.personas.read(param("id"));
  return new MemoryStore(app.db, actor.id, param("id"));
}

/** `source` is an unsaved draft, which a chat uses in place of the file. */
function readsMemories({ app, actor, locale, param }: RouteContext, source?: string): boolean {
  if (!(source ?? app.personas.read(param("id")).body).trim()) return false;
  const input: TurnInput = { messages: [], persona: param("id"), source, actor, locale };
  const persona = resolvePersona(app, input);
  if (persona?.settings.sections.includes("memories")) return true;
  return permissionFor(newContext(app, input, persona), memory, {}) !== "deny";
}

export const memoryRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/personas/:id/memories",
    access: "owner",
    handle: async (context): Promise<MemoryList> => ({
      memories: await storeFor(context).list(),
      read: readsMemories(context),
    }),
  },
  {
    method: "POST",
    path: "/api/personas/:id/memories",
    access: "owner",
    async handle(context) {
      const { text, createdAt, source } = await readJson(context.request, addSchema);
      const read = readsMemories(context, source);
      return { ...(await storeFor(context).add(text, createdAt)), read };
    },
  },
  {
    method: "PUT",
    path: "/api/personas/:id/memories/:memory",
    access: "owner",
    async handle(context) {
      const { text } = await readJson(context.request, editSchema);
      return storeFor(context).edit(context.param("memory"), text);
    },
  },
  {
    method: "DELETE",
    path: "/api/personas/:id/memories/:memory",
    access: "owner",
    handle: (context) => storeFor(context).forget(context.param("memory")),
  },
];
