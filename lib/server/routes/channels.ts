import { z } from "zod";
import { readCredentials } from "@/lib/channels/credentials";
import { setStanding } from "@/lib/channels/people";
import { addChannel, changeChannel, getChannel, listChannels } from "@/lib/channels/store";
import { CHANNEL_KINDS, type ChannelView } from "@/lib/channels/types";
import { channelView } from "@/lib/channels/view";
import { scrubDeleted } from "@/lib/db/scrub";
import { readJson } from "@/lib/http/body";
import { getPublication } from "@/lib/publish/publications";
import type { OwnerContext, Route } from "../route";

// Their shape is checked by readCredentials, whose refusals never quote them.
const addSchema = z.object({ kind: z.enum(CHANNEL_KINDS), clientId: z.string().optional(), secret: z.string() });
const changeSchema = z.object({ paused: z.boolean().optional(), secret: z.string().optional() });
const personSchema = z.object({ standing: z.enum(["allowed", "blocked"]) });

async function list({ app, locale }: OwnerContext, publication?: string): Promise<ChannelView[]> {
  return Promise.all((await listChannels(app.db, { publication })).map((one) => channelView(app, one, locale)));
}

async function afterChange({ app, locale }: OwnerContext, id: string): Promise<ChannelView> {
  await app.channels.changed();
  return channelView(app, await getChannel(app.db, id), locale);
}

export const channelRoutes: Route[] = [
  { method: "GET", path: "/api/channels", access: "owner", handle: (context) => list(context) },
  {
    method: "GET",
    path: "/api/publications/:id/channels",
    access: "owner",
    handle: async (context) => list(context, (await getPublication(context.app.db, context.param("id"))).id),
  },
  {
    method: "POST",
    path: "/api/publications/:id/channels",
    access: "owner",
    async handle(context) {
      const { app, request, param } = context;
      const { kind, ...typed } = await readJson(request, addSchema);
      const { id } = await getPublication(app.db, param("id"));
      return afterChange(context, await addChannel(app.db, id, kind, readCredentials(kind, typed)));
    },
  },
  {
    method: "PUT",
    path: "/api/channels/:id",
    access: "owner",
    async handle(context) {
      const { app, request, param } = context;
      const change = await readJson(request, changeSchema);
      await changeChannel(app.db, await getChannel(app.db, param("id")), change);
      return afterChange(context, param("id"));
    },
  },
  {
    method: "DELETE",
    path: "/api/channels/:id",
    access: "owner",
    async handle({ app, param }) {
      await app.db.deleteFrom("channels").where("id", "=", param("id")).execute();
      await app.channels.changed();
      await scrubDeleted(app.db);
    },
  },
  {
    method: "PUT",
    path: "/api/channels/:id/people/:person",
    access: "owner",
    async handle(context) {
      const { app, request, param } = context;
      const { standing } = await readJson(request, personSchema);
      const { id } = await getChannel(app.db, param("id"));
      await setStanding(app.db, id, param("person"), standing);
      return afterChange(context, id);
    },
  },
];
