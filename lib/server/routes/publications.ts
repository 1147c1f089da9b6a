import { z } from "zod";
import { isLoopback } from "@/lib/http/access";
import { readJson, readOptionalJson } from "@/lib/http/body";
import { eraseExpired, erasingLeftovers } from "@/lib/publish/erasing";
import { createKey, listKeys, revokeKey } from "@/lib/publish/keys";
import { deletePublication, getPublication, listPublications, publicationOf } from "@/lib/publish/publications";
import { publish, setLive } from "@/lib/publish/releases";
import { changeSettings, settingsSchema } from "@/lib/publish/settings";
import { GRANTS, type PublicationView } from "@/lib/publish/types";
import { type Address, pageUrl, viewOf } from "@/lib/publish/view";
import type { OwnerContext, Route } from "../route";

const publishSchema = z.object({
  version: z
    .string()
    .regex(/^[\da-f]{4,16}$/i, "expected a version from the persona's history")
    .optional(),
  grants: z.array(z.enum(GRANTS)).max(GRANTS.length).optional(),
});

const releaseNumber = z.int().min(1).max(1e9).nullish();

/** `live` is a release's number, or null to unpublish. `from` is what the caller last saw there. */
const changeSchema = settingsSchema.extend({ live: releaseNumber, from: releaseNumber });

const keySchema = z.object({
  name: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .regex(/^\P{Cc}*$/u, "expected one line"),
});

/** The address that others can use, where there is one. */
export function addressOf({ app: { options }, request, url }: OwnerContext): Address {
  const own = `http://${request.headers.get("host") ?? url.host}`;
  const others = options.roomOrigins?.() ?? [];
  const origin = options.publicUrl?.origin ?? (isLoopback(new URL(own).hostname) ? (others[0] ?? own) : own);
  return { origin, isReachable: !isLoopback(new URL(origin).hostname) };
}

async function view(context: OwnerContext): Promise<PublicationView> {
  const { app, param, locale } = context;
  return viewOf(app, await getPublication(app.db, param("id")), addressOf(context), locale);
}

export const publicationRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/personas/:id/publish",
    access: "owner",
    async handle(context) {
      const { app, request, param } = context;
      const published = await publish(app, param("id"), await readOptionalJson(request, publishSchema));
      await app.publisher.changed();
      return { ...published, url: pageUrl(addressOf(context), published.publication) };
    },
  },
  {
    method: "GET",
    path: "/api/personas/:id/publish",
    access: "owner",
    async handle(context) {
      const { app, param, locale } = context;
      await app.versions.settled();
      const publication = await publicationOf(app.db, app.personas.currentId(param("id")));
      return publication ? viewOf(app, publication, addressOf(context), locale) : null;
    },
  },
  {
    method: "GET",
    path: "/api/publications",
    access: "owner",
    async handle(context) {
      const { app, locale } = context;
      return Promise.all((await listPublications(app.db)).map((one) => viewOf(app, one, addressOf(context), locale)));
    },
  },
  { method: "GET", path: "/api/publications/:id", access: "owner", handle: view },
  {
    method: "PUT",
    path: "/api/publications/:id",
    access: "owner",
    async handle(context) {
      const { app, request, param } = context;
      const { live, from, ...settings } = await readJson(request, changeSchema);
      await changeSettings(app.db, param("id"), settings);
      if (live !== undefined) await setLive(app.db, param("id"), live, from);
      await app.publisher.changed();
      if (settings.retentionDays) await eraseExpired(app.publisher);
      return view(context);
    },
  },
  {
    method: "DELETE",
    path: "/api/publications/:id",
    access: "owner",
    async handle({ app, param }) {
      await erasingLeftovers(app.publisher, () => deletePublication(app.db, param("id")));
      await app.publisher.changed();
    },
  },
  {
    method: "GET",
    path: "/api/publications/:id/keys",
    access: "owner",
    handle: async ({ app, param }) => listKeys(app.db, (await getPublication(app.db, param("id"))).id),
  },
  {
    method: "POST",
    path: "/api/publications/:id/keys",
    access: "owner",
    async handle({ app, request, param }) {
      const { name } = await readJson(request, keySchema);
      return createKey(app.db, (await getPublication(app.db, param("id"))).id, name);
    },
  },
  {
    method: "DELETE",
    path: "/api/publications/:id/keys/:key",
    access: "owner",
    handle: ({ app, param }) => revokeKey(app.db, param("id"), param("key")),
  },
];
