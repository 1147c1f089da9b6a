import { z } from "zod";
import { readOptionalJson, validate } from "@/lib/http/body";
import { TURNS_PER_PAGE } from "@/lib/publish/author-types";
import { eraseVisits } from "@/lib/publish/erasing";
import { outlookOf } from "@/lib/publish/outlook";
import { getPublication } from "@/lib/publish/publications";
import { listVisits, markSeen, readVisit } from "@/lib/publish/reading";
import { GRANTS } from "@/lib/publish/types";
import type { OwnerContext, Route } from "../route";
import { addressOf } from "./publications";

const place = z.coerce.number().int().min(1).max(1e9);
const querySchema = z.object({ page: place.default(1), from: place.optional() });
const visitSchema = z.object({ visit: z.string().regex(/^[\w-]{1,64}$/, "expected a conversation's id") });
const seenSchema = visitSchema.partial().extend({ turns: z.array(place).max(TURNS_PER_PAGE).optional() });
const outlookSchema = z.object({ grants: z.array(z.enum(GRANTS)).max(GRANTS.length).default([]) });

const queryOf = ({ url }: OwnerContext) => validate(querySchema, Object.fromEntries(url.searchParams));
const visitOf = ({ param }: OwnerContext): string => validate(visitSchema, { visit: param("visit") }).visit;
const idOf = async ({ app, param }: OwnerContext): Promise<string> => (await getPublication(app.db, param("id"))).id;

async function erase(context: OwnerContext, visit?: string): Promise<{ deleted: number }> {
  return { deleted: await eraseVisits(context.app.publisher, { publication: await idOf(context), visit }) };
}

export const visitRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/personas/:id/publish/preview",
    access: "owner",
    async handle(context) {
      const { app, request, param } = context;
      return outlookOf(app, param("id"), (await readOptionalJson(request, outlookSchema)).grants, addressOf(context));
    },
  },
  {
    method: "GET",
    path: "/api/publications/:id/visits",
    access: "owner",
    handle: async (context) => listVisits(context.app.db, await idOf(context), queryOf(context).page),
  },
  { method: "DELETE", path: "/api/publications/:id/visits", access: "owner", handle: (context) => erase(context) },
  {
    method: "GET",
    path: "/api/publications/:id/visits/:visit",
    access: "owner",
    handle: async (context) => readVisit(context.app.db, await idOf(context), visitOf(context), queryOf(context).from),
  },
  {
    method: "DELETE",
    path: "/api/publications/:id/visits/:visit",
    access: "owner",
    handle: (context) => erase(context, visitOf(context)),
  },
  {
    method: "POST",
    path: "/api/publications/:id/seen",
    access: "owner",
    handle: async (context) =>
      markSeen(context.app.db, await idOf(context), await readOptionalJson(context.request, seenSchema)),
  },
];
