import { z } from "zod";
import type { Actor } from "@/lib/actor";
import { claimTurn } from "@/lib/agent/approvals";
import { type TurnInput, type TurnRequest, turnRequestSchema } from "@/lib/agent/input";
import { previewRequest } from "@/lib/agent/prepare";
import { resumeTurn, runTurn } from "@/lib/agent/turn";
import { requirePersonaSize } from "@/lib/classroom/student-workspace";
import { MAX_BODY_BYTES, readJson } from "@/lib/http/body";
import { endWithError, sseResponse, started } from "@/lib/http/sse";
import type { Locale } from "@/lib/text/locale";
import { columnsResponse } from "../columns";
import type { Route } from "../route";

const MAX_COLUMNS = 4;
const compareSchema = z.object({ columns: z.array(turnRequestSchema).min(1).max(MAX_COLUMNS) });

function toInput(body: TurnRequest, actor: Actor, locale: Locale): TurnInput {
  requirePersonaSize(actor, body.source);
  return { ...body, actor, locale };
}

export const chatRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/chat",
    access: "member",
    async handle({ app, request, actor, locale }) {
      const { signal } = request;
      const turn = runTurn(app, toInput(await readJson(request, turnRequestSchema), actor, locale), signal);
      return sseResponse(endWithError(await started(turn), { locale, signal }));
    },
  },
  {
    // It takes a yes or a no and nothing else, so an approval covers only the arguments that were stored.
    method: "POST",
    path: "/api/approvals/:id",
    access: "owner",
    async handle({ app, request, actor, locale, param }) {
      const { signal } = request;
      const { approve } = await readJson(request, z.object({ approve: z.boolean() }));
      const turn = resumeTurn(app, await claimTurn(app.db, actor, param("id")), approve, signal);
      return sseResponse(endWithError(turn, { locale, signal }));
    },
  },
  {
    // The request that /api/chat would send, without sending it or starting a model.
    method: "POST",
    path: "/api/preview",
    access: "member",
    async handle({ app, request, actor, locale }) {
      return previewRequest(app, toInput(await readJson(request, turnRequestSchema), actor, locale));
    },
  },
  {
    method: "POST",
    path: "/api/compare",
    access: "member",
    async handle({ app, request, actor, locale }) {
      const { signal } = request;
      // Each column holds its own copy of the attachments.
      const { columns } = await readJson(request, compareSchema, MAX_COLUMNS * MAX_BODY_BYTES);
      const turns = columns.map((body) => runTurn(app, toInput(body, actor, locale), signal));
      return columnsResponse(turns, { locale, signal });
    },
  },
];
