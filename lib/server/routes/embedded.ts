import { z } from "zod";
import { readJson } from "@/lib/http/body";
import type { Route } from "@/lib/server/route";

const id = z.string().trim().min(1).max(1024);

export const embeddedRoutes: Route[] = [
  { method: "GET", path: "/api/embedded", access: "owner", handle: ({ app, locale }) => app.embedded.state(locale) },
  {
    method: "POST",
    path: "/api/embedded/use",
    access: "owner",
    async handle({ app, request, locale }) {
      await app.embedded.use((await readJson(request, z.object({ id: id.optional() }))).id);
      return app.embedded.state(locale);
    },
  },
  {
    method: "POST",
    path: "/api/embedded/mirror",
    access: "owner",
    async handle({ app, request, locale }) {
      await app.embedded.useMirror((await readJson(request, z.object({ address: z.string().max(1024) }))).address);
      return app.embedded.state(locale);
    },
  },
  {
    method: "POST",
    path: "/api/embedded/answer-now",
    access: "owner",
    handle({ app, locale }) {
      app.embedded.answerNow();
      return app.embedded.state(locale);
    },
  },
  {
    method: "POST",
    path: "/api/embedded/cancel",
    access: "owner",
    handle({ app, locale }) {
      app.embedded.cancel();
      return app.embedded.state(locale);
    },
  },
  {
    method: "POST",
    path: "/api/embedded/remove",
    access: "owner",
    async handle({ app, request, locale }) {
      await app.embedded.remove((await readJson(request, z.object({ id }))).id);
      return app.embedded.state(locale);
    },
  },
];
