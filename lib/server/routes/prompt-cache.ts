import { turnRequestSchema } from "@/lib/agent/input";
import { withPinned } from "@/lib/agent/pinned";
import { previewRequest } from "@/lib/agent/prepare";
import { requesterOf } from "@/lib/agent/requester";
import { readJson } from "@/lib/http/body";
import { ownerOf } from "@/lib/model/embedded/prompt-cache";
import type { Route } from "@/lib/server/route";

export const promptCacheRoutes: Route[] = [
  {
    // Takes the request that /api/chat would get, with its question still unfinished.
    method: "POST",
    path: "/api/read-ahead",
    access: "owner",
    async handle({ app, request, actor, locale }) {
      const asked = { ...(await readJson(request, turnRequestSchema)), actor, locale };
      // A release has a model of its own.
      const [services, input] = await withPinned(app, asked);
      const endpoint = await app.models.wake(input.model, request.signal);
      if (!endpoint) return;
      const next = await previewRequest(services, input);
      await endpoint.readAhead(next.body, requesterOf(input, next), request.signal);
    },
  },
  {
    method: "DELETE",
    path: "/api/prompt-cache",
    access: "owner",
    handle: ({ app }) => app.embedded.forget("all"),
  },
  {
    method: "DELETE",
    path: "/api/prompt-cache/:chat",
    access: "member",
    handle: ({ whole, actor, param }) => whole.embedded.forget([ownerOf(actor.id, param("chat"))]),
  },
];
