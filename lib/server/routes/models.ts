import { readJson } from "@/lib/http/body";
import { connectionSchema, settingsChangeSchema } from "@/lib/model/settings-form";
import type { Route } from "../route";

export const modelRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/model",
    access: "member",
    handle: async ({ app, whole, actor }) =>
      actor.role === "owner" ? whole.models.overview() : { ...(await app.models.describe()), choices: [] },
  },
  { method: "GET", path: "/api/model/settings", access: "owner", handle: ({ app }) => app.models.settings.view() },
  {
    method: "PUT",
    path: "/api/model/settings",
    access: "owner",
    async handle({ app, request }) {
      await app.models.settings.change(await readJson(request, settingsChangeSchema));
      return app.models.settings.view();
    },
  },
  {
    method: "DELETE",
    path: "/api/model/settings/:provider",
    access: "owner",
    async handle({ app, param }) {
      await app.models.settings.forget(param("provider"));
      return app.models.settings.view();
    },
  },
  {
    method: "POST",
    path: "/api/model/list",
    access: "owner",
    handle: async ({ app, request }) => app.models.settings.list(await readJson(request, connectionSchema)),
  },
  {
    method: "POST",
    path: "/api/model/test",
    access: "owner",
    handle: async ({ app, request }) =>
      app.models.settings.test(await readJson(request, connectionSchema), request.signal),
  },
];
