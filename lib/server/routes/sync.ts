import { MAX_PUSH_BYTES, type SyncStatus } from "@/lib/chat/sync";
import { readJson } from "@/lib/http/body";
import type { OwnerContext, Route } from "../route";
import { copyOf, countChats, eraseCopy } from "../sync/copy";
import { pull } from "../sync/pull";
import { lackingTexts, push } from "../sync/push";
import { lackingSchema, pullSchema, pushSchema } from "../sync/schemas";

async function statusOf({ app: { db }, actor, token }: OwnerContext): Promise<SyncStatus> {
  const { id, seq, was_erased } = await copyOf(db, actor.id);
  const hasToken = token !== null;
  return { copy: id, seq, chats: await countChats(db, actor.id), automatic: !hasToken && !was_erased, hasToken };
}

export const syncRoutes: Route[] = [
  { method: "GET", path: "/api/sync", access: "owner", handle: statusOf },
  {
    method: "DELETE",
    path: "/api/sync",
    access: "owner",
    async handle(context) {
      await eraseCopy(context.app.db, context.actor.id);
      return statusOf(context);
    },
  },
  {
    method: "POST",
    path: "/api/sync/pull",
    access: "owner",
    handle: async ({ app, actor, request }) => pull(app.db, actor.id, await readJson(request, pullSchema)),
  },
  {
    method: "POST",
    path: "/api/sync/push",
    access: "owner",
    handle: async ({ app, actor, request }) =>
      push(app.db, actor.id, await readJson(request, pushSchema, MAX_PUSH_BYTES)),
  },
  {
    method: "POST",
    path: "/api/sync/lacking",
    access: "owner",
    handle: async ({ app, actor, request }) =>
      lackingTexts(app.db, actor.id, (await readJson(request, lackingSchema)).texts),
  },
  {
    method: "GET",
    path: "/api/sync/addresses",
    access: "owner",
    handle: ({ app, url, token }) => ({
      origins: app.options.roomOrigins?.() ?? [],
      token: (url.searchParams.get("signed") === "1" && token) || undefined,
    }),
  },
];
