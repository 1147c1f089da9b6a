import { z } from "zod";
import { turnRequestSchema } from "@/lib/agent/input";
import { merge } from "@/lib/agent/merge";
import { previewRequest } from "@/lib/agent/prepare";
import { runTurn } from "@/lib/agent/turn";
import { readJson } from "@/lib/http/body";
import { endWithError, sseResponse, started } from "@/lib/http/sse";
import type { Route } from "../route";

const compareSchema = z.object({ columns: z.array(turnRequestSchema).min(1).max(4) });

export const chatRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/chat",
    access: "owner",
    async handle({ app, request, actor, locale }) {
      const { signal } = request;
      const turn = runTurn(app, { ...(await readJson(request, turnRequestSchema)), actor, locale }, signal);
      return sseResponse(endWithError(await started(turn), { locale, signal }));
    },
  },
  {
    // The request that /api/chat would send, without sending it or starting a model.
    method: "POST",
    path: "/api/preview",
    access: "owner",
    async handle({ app, request, actor, locale }) {
      return previewRequest(app, { ...(await readJson(request, turnRequestSchema)), actor, locale });
    },
  },
  {
    // All columns share one response, because a browser opens only six connections to a host.
    method: "POST",
    path: "/api/compare",
    access: "owner",
    async handle({ app, request, actor, locale }) {
      const { signal } = request;
      const { columns } = await readJson(request, compareSchema);
      const turns = columns.map((body) =>
        endWithError(runTurn(app, { ...body, actor, locale }, signal), { locale, signal }),
      );
      return sseResponse(
        (async function* () {
          for await (const [column, event] of merge(turns)) yield { ...event, column };
        })(),
      );
    },
  },
];
