import { readJson } from "@/lib/http/body";
import { endWithError, sseResponse, started } from "@/lib/http/sse";
import { influenceSchema, measureInfluence } from "@/lib/lab/influence";
import type { Route } from "../route";

export const influenceRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/influence",
    access: "owner",
    async handle({ app, request, locale }) {
      const { signal } = request;
      const events = measureInfluence(app.embedded, await readJson(request, influenceSchema), signal);
      return sseResponse(endWithError(await started(events), { locale, signal }));
    },
  },
];
