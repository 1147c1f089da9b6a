import { z } from "zod";
import { newContext } from "@/lib/agent/context";
import { type TurnInput, turnRequestSchema } from "@/lib/agent/input";
import { memoriesOf } from "@/lib/agent/memory/section";
import { MemoryStore } from "@/lib/agent/memory/store";
import type { MemoryList } from "@/lib/agent/memory/types";
import { resolvePersona } from "@/lib/agent/persona";
import { withPinned } from "@/lib/agent/pinned";
import { permissionFor } from "@/lib/agent/toolbox";
import { memory } from "@/lib/agent/tools/memory";
import { readJson } from "@/lib/http/body";
import { refusalOf, toPersona } from "@/lib/persona/persona";
import type { Route, RouteContext } from "../route";

const editSchema = z.object({ text: z.string() });
const addSchema = editSchema.extend({
  createdAt: z.int().min(0).max(8e15).optional(),
  source: turnRequestSchema.shape.source,
});

async function storeFor({ app, actor, param }: RouteContext): Promise<MemoryStore> {
  app.personas.refuseReference(param("id"));
  // Refuses an id that names no persona; and a file that was put back gets its memories with its history.
  const { id } = app.personas.read(app.personas.currentId(param("id")));
  await app.versions.settled();
  return new MemoryStore(app.db, actor.id, id);
}

/** `source` is an unsaved draft, which a chat uses in place of the file. */
function readsMemories({ app, actor, locale, param }: RouteContext, source?: string): boolean {
  const id = app.personas.currentId(param("id"));
  const parsed = source === undefined ? app.personas.read(id) : toPersona(source);
  if (!parsed.body.trim() || refusalOf(parsed, id)) return parsed.settings.sections.includes("memories");
  const input: TurnInput = { messages: [], persona: id, source, actor, locale };
  const persona = resolvePersona(app, input);
  if (persona?.settings.sections.includes("memories")) return true;
  return permissionFor(newContext(app, input, persona), memory, {}) !== "deny";
}

/** What a chat with this reference has: a version shares the persona's memories, and a release does not. */
async function listForReference({ app, actor, locale, param }: RouteContext): Promise<MemoryList> {
  const [services, input] = await withPinned(app, { messages: [], persona: param("id"), actor, locale });
  const context = newContext(services, input, resolvePersona(services, input));
  const isSent = context.persona?.settings.sections.includes("memories") && !input.omit?.includes("memories");
  return { memories: await memoriesOf(context).list(), read: isSent || permissionFor(context, memory, {}) !== "deny" };
}

export const memoryRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/personas/:id/memories",
    access: "owner",
    async handle(context): Promise<MemoryList> {
      if (context.app.personas.referenceIn(context.param("id"))) return listForReference(context);
      return { memories: await (await storeFor(context)).list(), read: readsMemories(context) };
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/memories",
    access: "owner",
    async handle(context) {
      const { text, createdAt, source } = await readJson(context.request, addSchema);
      const store = await storeFor(context);
      const read = readsMemories(context, source);
      return { ...(await store.add(text, createdAt)), read };
    },
  },
  {
    method: "PUT",
    path: "/api/personas/:id/memories/:memory",
    access: "owner",
    async handle(context) {
      const { text } = await readJson(context.request, editSchema);
      return (await storeFor(context)).edit(context.param("memory"), text);
    },
  },
  {
    method: "DELETE",
    path: "/api/personas/:id/memories/:memory",
    access: "owner",
    handle: async (context) => (await storeFor(context)).forget(context.param("memory")),
  },
];
